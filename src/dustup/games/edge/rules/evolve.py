"""How each event changes the state. Nothing here decides anything."""

from typing import Any

from msgspec.structs import replace

from dustup.core.dispatch import Handlers
from dustup.core.events import Event
from dustup.core.names import fold
from dustup.core.records.renames import note_names, old_names, rekey
from dustup.games.edge.rules.fight.showdown import Shown
from dustup.games.edge.rules.model import events as e
from dustup.games.edge.rules.model.cards import Copy
from dustup.games.edge.rules.model.fight import Ending, FailedKill, Fight, Fighter, Summons
from dustup.games.edge.rules.model.scenario import EdgeCharacterRecord
from dustup.games.edge.rules.model.state import (
    STREET,
    WEARS_OFF,
    Character,
    EdgeState,
    Sheet,
)
from dustup.games.edge.rules.replay import messages

EVOLVE: Handlers[None] = Handlers("event")
EVOLVE.update(messages.EVOLVE)


def evolve(state: EdgeState, event: Event) -> None:
    EVOLVE[type(event)](state, event)


def _change(state: EdgeState, who: str, **changes: Any) -> None:
    state.characters[who] = replace(state.characters[who], **changes)


def _advance(state: EdgeState, fight: str, **changes: Any) -> None:
    state.fights[fight] = replace(state.fights[fight], **changes)


# The cast


@EVOLVE
def _began(state: EdgeState, event: e.Began) -> None:
    _revised(state, e.Revised(event.scenario))
    state.house_rules.set(event.scenario.house_rules)
    for card in event.scenario.cards:
        state.cards[fold(card.name)] = card
    for identity, record in zip(event.cast, event.scenario.characters, strict=True):
        _arrive(state, identity, record)


@EVOLVE
def _revised(state: EdgeState, event: e.Revised) -> None:
    if title := event.scenario.title if event.title is None else event.title:
        state.title.set(title)


@EVOLVE
def _arrived(state: EdgeState, event: e.Arrived) -> None:
    _arrive(state, event.identity, event.record)


def _arrive(state: EdgeState, identity: e.Identity, record: EdgeCharacterRecord) -> None:
    who = identity.id
    hand = tuple(map(Copy, identity.numbers, map(fold, record.cards)))
    state.cast[who] = Sheet(who, identity.tag, replace(record, cards=()))
    state.characters[who] = Character(who, "reserve" if record.temporary else "active", hand)
    state.names[fold(record.name)] = state.tags[identity.tag] = who
    for number in identity.numbers:
        state.holders[number] = who
    if record.temporary:
        state.temporaries[who] = who


@EVOLVE
def _left(state: EdgeState, event: e.Left) -> None:
    sheet = state.cast[event.who]
    for copy in state.characters[event.who].hand:
        state.mention(copy.card, f"holders/{copy.number}")
        state.holders.discard(copy.number)
        state.claims.discard(copy.number)
        _stop_wearing_off(state, copy)
    state.names.discard(fold(sheet.record.name))
    state.tags.discard(sheet.tag)
    _drop_claims_by(state, event.who)
    for table in (state.cast, state.characters, state.temporaries):
        table.discard(event.who)


@EVOLVE
def _sheet_set(state: EdgeState, event: e.SheetSet) -> None:
    sheet = state.cast[event.who]
    state.cast[event.who] = replace(sheet, record=event.record)
    if sheet.record.name != event.record.name:
        if state.names[fold(sheet.record.name)] == event.who:  # two can change places
            state.names.discard(fold(sheet.record.name))
        state.names[fold(event.record.name)] = event.who
    if sheet.record.temporary != event.record.temporary:
        if event.record.temporary:
            state.temporaries[event.who] = event.who
        else:
            state.temporaries.discard(event.who)


@EVOLVE
def _card_set(state: EdgeState, event: e.CardSet) -> None:
    state.cards[fold(event.card.name)] = event.card


@EVOLVE
def _renamed(state: EdgeState, event: e.Renamed) -> None:
    if event.table != "cards":
        return
    note_names(state, old_names(state.cards, event.names))
    rekey(state.cards, event.names)

    def relabelled(copy: Copy) -> Copy:
        return replace(copy, card=fold(event.names.get(copy.card, copy.card)))

    # This comes out right whoever holds what, and whatever uses a copy reads its card.
    state.characters.relabel(lambda each: replace(each, hand=tuple(map(relabelled, each.hand))))
    state.street.relabel(relabelled)


@EVOLVE
def _card_dropped(state: EdgeState, event: e.CardDropped) -> None:
    state.cards.discard(fold(event.card))


@EVOLVE
def _rules_set(state: EdgeState, event: e.RulesSet) -> None:
    state.house_rules.set(event.house_rules)


# A fight


def _enter(state: EdgeState, who: str, fight: str) -> tuple[str, ...]:
    _change(state, who, status="fighting", fight=fight, last_result="")
    return state.audience(who)


@EVOLVE
def _attacked(state: EdgeState, event: e.Attacked) -> None:
    fighters = [
        Fighter(who, state.name(who), _enter(state, who, event.fight))
        for who in (event.victim, event.leader)
    ]
    for ally in event.allies:
        fighters.append(Fighter(ally, state.name(ally)))
        state.invitations.add(ally, event.fight)
    pair = f"{event.leader}/{event.victim}"
    state.attacks[pair] = (state.attacks.get(pair) or 0) + 1
    state.fights[event.fight] = Fight(event.fight, event.row, tuple(fighters), event.at, event.at)


@EVOLVE
def _answered(state: EdgeState, event: e.Answered) -> None:
    state.invitations.remove(event.ally, event.fight)
    fight = state.fights[event.fight]
    if event.answer == "joined":
        fighters = fight.with_fighter(event.ally, audience=_enter(state, event.ally, fight.id))
    else:
        fighters = tuple(fighter for fighter in fight.fighters if fighter.id != event.ally)
    _advance(state, fight.id, fighters=fighters, moved_at=event.at)


@EVOLVE
def _gang_failed(state: EdgeState, event: e.GangFailed) -> None:
    fight = state.fights[event.fight]
    result = f"No Gang Up worked, so {fight.leader.name} fights alone (E22)"
    for ally in fight.beaters[1:]:
        _change(state, ally.id, status="active", fight="", last_result=result)
    _advance(state, fight.id, fighters=(fight.victim, fight.leader), gang_failed=True)


@EVOLVE
def _moves_began(state: EdgeState, event: e.MovesBegan) -> None:
    for who in event.surprising:
        fighters = state.fights[event.fight].with_fighter(who, surprising=True)
        _advance(state, event.fight, fighters=fighters)
    _advance(state, event.fight, stage="moves", surprised=event.surprised)


@EVOLVE
def _revealed(state: EdgeState, event: e.Revealed) -> None:
    fight = state.fights[event.fight]
    state.mention(fold(event.card), f"fights/{fight.id}")
    shown = Shown(event.card, event.target and fight.fighter(event.target).name)
    fighters = fight.with_fighter(event.by, shown=(*fight.fighter(event.by).shown, shown))
    _advance(state, fight.id, fighters=fighters, moves=fight.moves + 1, passes=0, moved_at=event.at)


@EVOLVE
def _passed(state: EdgeState, event: e.Passed) -> None:
    fight = state.fights[event.fight]
    _advance(state, fight.id, moves=fight.moves + 1, passes=fight.passes + 1, moved_at=event.at)


@EVOLVE
def _gear_asked(state: EdgeState, event: e.GearAsked) -> None:
    _advance(state, event.fight, stage="gear")


@EVOLVE
def _values_fixed(state: EdgeState, event: e.ValuesFixed) -> None:
    _advance(state, event.fight, stage="pop", showdown=event.showdown, moved_at=event.at)
    _advance(state, event.fight, chosen=event.chosen)


@EVOLVE
def _decided(state: EdgeState, event: e.Decided) -> None:
    _advance(state, event.fight, stage="klinik", popped=event.popped, moved_at=event.at)
    for who in event.popped:
        _change(state, who, status="popped")


@EVOLVE
def _kill_played(state: EdgeState, event: e.KillPlayed) -> None:
    if event.works:
        _advance(state, event.fight, killed=(*state.fights[event.fight].killed, event.target))
        _change(state, event.target, status="dead")
    else:
        fight = state.fights[event.fight]
        failed = FailedKill(state.name(event.by), state.name(event.target), state.shown(event.card))
        _advance(state, fight.id, failed_kills=(*fight.failed_kills, failed))


@EVOLVE
def _readied(state: EdgeState, event: e.Readied) -> None:
    _advance(state, event.fight, ready=event.by, looter=event.looter)


@EVOLVE
def _fight_ended(state: EdgeState, event: e.FightEnded) -> None:
    fight = state.fights[event.fight]
    result: Ending | str = f"{fight.victim.name} escaped (E14)"
    if fight.showdown:
        result = Ending(fight.showdown, tuple(fight.names(fight.popped)), fight.chosen)
    for fighter in fight.fighters:
        status = state.characters[fighter.id].status if fighter.id in fight.popped else "active"
        _change(state, fighter.id, status=status, fight="", last_result=result, changed_at=event.at)
    state.fights.discard(fight.id)


@EVOLVE
def _called(state: EdgeState, event: e.Called) -> None:
    fight = state.fights[event.fight]
    by = fight.fighter(event.by).name
    others = [call for call in fight.calls if call.by != by]
    _advance(state, fight.id, calls=(*others, Summons(by, event.reason, event.at)))


@EVOLVE
def _calls_dismissed(state: EdgeState, event: e.CallsDismissed) -> None:
    _advance(state, event.fight, calls=())


# After a fight


def _touch(state: EdgeState, who: str, at: int) -> None:
    before = state.characters[who].changed_at  # which is later, if this comes from a paper result
    _change(state, who, changed_at=at if before is None else max(before, at))


@EVOLVE
def _fought_on_paper(state: EdgeState, event: e.FoughtOnPaper) -> None:
    if event.slip:
        for who in event.popped:  # who may have nothing else to show for it
            _touch(state, who, event.slip.when[0])


@EVOLVE
def _status_set(state: EdgeState, event: e.StatusSet) -> None:
    who = event.who
    _change(state, who, status=event.status, back_at=event.back_at, changed_at=event.at)
    if event.back_at is None:
        state.timers.discard(who)
    else:
        state.timers[who] = event.back_at
    if event.status in ("out", "dead") and who not in state.temporaries:
        state.absent[who] = who
    else:
        state.absent.discard(who)


@EVOLVE
def _lent(state: EdgeState, event: e.Lent) -> None:
    state.loans[event.to] = event.temporary
    _change(state, event.temporary, status="active", borrower=event.to)


@EVOLVE
def _returned(state: EdgeState, event: e.Returned) -> None:
    temporary = state.characters[event.temporary]
    state.loans.discard(temporary.borrower)
    for copy in temporary.hand:
        _part_with(state, copy.number, temporary.borrower)
    _drop_claims_by(state, temporary.id)
    status = "dead" if temporary.status == "dead" else "reserve"
    _change(state, temporary.id, status=status, borrower="", last_result="")


# Cards


def _pick_up(state: EdgeState, who: str, copy: Copy) -> None:
    state.holders[copy.number] = who
    if who == STREET:
        state.street[copy.number] = copy
    else:
        _change(state, who, hand=(*state.characters[who].hand, copy))


def _drop_claims_by(state: EdgeState, who: str) -> None:
    # Untraced: a claim has read its asker, and other people's claims are nothing to do with this.
    for number, claim in list(state.claims.rows.items()):
        if claim.by == who:
            state.claims.discard(number)


def _part_with(state: EdgeState, number: str, player: str) -> None:
    if player not in (before := state.past_holders.get(number) or ()):
        state.past_holders[number] = (*before, player)


def _put_down(state: EdgeState, number: str) -> Copy:
    who, copy = state.holders[number], state.copy(number)
    state.mention(copy.card, f"holders/{number}")
    state.holders.discard(number)
    if number in state.claims:
        state.claims.discard(number)
    if who == STREET:
        state.street.discard(number)
    else:
        _part_with(state, number, state.player_of(who))
        _change(state, who, hand=tuple(c for c in state.characters[who].hand if c is not copy))
    return copy


def _stop_wearing_off(state: EdgeState, copy: Copy) -> None:
    if copy.until is not None:
        state.timers.discard(WEARS_OFF + copy.number)


@EVOLVE
def _afflicted(state: EdgeState, event: e.Afflicted) -> None:
    _mark(state, event.number, afflicts=True, until=event.until)
    if event.until is not None:
        state.timers[WEARS_OFF + event.number] = event.until


@EVOLVE
def _used(state: EdgeState, event: e.Used) -> None:
    _mark(state, event.number, used=event.used)


def _mark(state: EdgeState, number: str, **changes: Any) -> None:
    who, old = state.holders[number], state.copy(number)
    new = replace(old, **changes)
    if who == STREET:
        state.street[number] = new
    else:
        _change(state, who, hand=tuple(new if c is old else c for c in state.characters[who].hand))


@EVOLVE
def _discarded(state: EdgeState, event: e.Discarded) -> None:
    _stop_wearing_off(state, _put_down(state, event.number))


@EVOLVE
def _dealt(state: EdgeState, event: e.Dealt) -> None:
    _pick_up(state, event.to, Copy(event.number, fold(event.card)))
    if event.at is not None and event.to != STREET:
        _change(state, event.to, changed_at=event.at)


@EVOLVE
def _card_moved(state: EdgeState, event: e.CardMoved) -> None:
    for who in {state.holders[event.number], event.to} - {STREET}:
        _touch(state, who, event.at)
    copy = _put_down(state, event.number)
    if event.to == STREET:
        _stop_wearing_off(state, copy)
        copy = replace(copy, afflicts=False, until=None)
    _pick_up(state, event.to, copy)


@EVOLVE
def _told_only(state: EdgeState, event: e.Escaped | e.GmWrote | e.Played | e.Corrected) -> None:
    """These are history alone: the events that follow them make the changes."""
