"""What a stand-in for Discord holds: one server, with its rights, threads and messages.

It follows Discord's documentation, and takes the stricter reading where that is unclear.
"""

import re
import time
from dataclasses import dataclass, field
from datetime import UTC, datetime

RIGHTS = {
    "administrator": 3,
    "manage_channels": 4,
    "add_reactions": 6,
    "view_channel": 10,
    "send_messages": 11,
    "manage_messages": 13,
    "attach_files": 15,
    "read_message_history": 16,
    "mention_everyone": 17,
    "manage_threads": 34,
    "create_public_threads": 35,
    "create_private_threads": 36,
    "send_messages_in_threads": 38,
}
MEMBERS_INTENT, CONTENT_INTENT = 1 << 15, 1 << 19  # as an application's flags
EPOCH = 1_420_070_400_000
NONCES_LAST = 120_000  # milliseconds


def bits(*names):
    return sum(1 << RIGHTS[name] for name in names)


class Refused(Exception):
    def __init__(self, status, code, message):
        super().__init__(message)
        self.status, self.code = status, code


@dataclass
class Message:
    id: int
    thread: "Thread"
    author: int
    text: str
    files: dict = field(default_factory=dict)  # by id, a name and bytes
    replies_to: int = 0
    type: int = 0  # 1, 2 and 4 tell of a member added, a member removed and a new name
    pinged: tuple = ()
    reactions: set = field(default_factory=set)


@dataclass
class Thread:
    id: int
    name: str
    parent: int
    invitable: bool
    members: set
    messages: dict = field(default_factory=dict)
    archived: bool = False
    locked: bool = False
    last: int = 0

    @property
    def texts(self):
        return [each.text for each in list(self.messages.values()) if each.type == 0]


class World:
    def __init__(self):
        self.ahead = self._last = 0
        self.guild, self.bot, self.owner = self.new_id(), self.new_id(), self.new_id()
        self.names = {self.bot: "dustup", self.owner: "gm"}
        self.roles = {
            self.guild: bits(
                *("view_channel", "send_messages", "add_reactions", "attach_files"),
                *("read_message_history", "mention_everyone", "send_messages_in_threads"),
                *("create_public_threads", "create_private_threads"),
            )
        }
        self.members = {self.owner: []}  # their roles
        self.channels, self.threads, self.nonces = {}, {}, {}
        self.flags = MEMBERS_INTENT | CONTENT_INTENT
        self.words_blocked = ()

    def announce(self, event, data):
        """For the gateway."""

    def now(self):
        return time.time_ns() // 1_000_000 + self.ahead

    def new_id(self):
        self._last = max(self._last + 1, (self.now() - EPOCH) << 22)
        return self._last

    def join(self, name):
        self.names[user := self.new_id()] = name
        self.members[user] = []
        return user

    def set_rights(self, user, rights):
        """Through a role of their own. For the bot, this is what an invitation does."""
        self.roles[role := self.new_id()] = rights
        self.members[user] = [role]
        self.announce("GUILD_MEMBER_UPDATE", self.member_json(user) | {"guild_id": str(self.guild)})

    def rights(self, user, channel=None):
        rights = self.roles[self.guild]
        for role in self.members[user]:
            rights |= self.roles[role]
        if user == self.owner or rights & bits("administrator"):
            return bits(*RIGHTS)
        overwrites = self.channels[channel]["permission_overwrites"] if channel else []
        for whose in (self.guild, *self.members[user], user):
            for each in overwrites:
                if int(each["id"]) == whose:
                    rights = rights & ~int(each["deny"]) | int(each["allow"])
        return rights if rights & bits("view_channel") or not channel else 0

    def may(self, user, channel, *names):
        return self.rights(user, channel) & bits(*names) == bits(*names)

    def require(self, user, channel, *names):
        if user not in self.members or (channel and not self.may(user, channel, "view_channel")):
            raise Refused(403, 50001, "Missing Access")
        if not self.may(user, channel, *names):
            raise Refused(403, 50013, "Missing Permissions")

    def sees(self, user, thread):
        return user in thread.members or self.may(user, thread.parent, "manage_threads")

    def thread(self, id_, user, *rights, active=False):
        if not (thread := self.threads.get(int(id_))):
            raise Refused(404, 10003, "Unknown Channel")
        self.require(user, thread.parent, *rights)
        if not self.sees(user, thread):
            raise Refused(403, 50001, "Missing Access")
        if active and thread.archived:
            raise Refused(400, 50083, "Thread is archived")
        return thread

    def _add(self, thread, author, text, **more):
        message = Message(self.new_id(), thread, author, text, **more)
        thread.messages[message.id], thread.last = message, message.id
        self.announce("MESSAGE_CREATE", self.message_json(message) | {"guild_id": str(self.guild)})
        return message

    def set_member(self, thread, user, by, *, present):
        if present != (user in thread.members):
            thread.members ^= {user}
            self._add(thread, by, "", type=1 if present else 2)
            about = {"id": str(thread.id), "guild_id": str(self.guild)}
            self.announce("THREAD_MEMBERS_UPDATE", about | {"member_count": len(thread.members)})

    def say(self, user, thread, text, files=(), replies_to=0, allowed=None):
        """`allowed` is a bot's allowed_mentions. Any mention adds its member, allowed or not."""
        self.thread(thread.id, user, "send_messages_in_threads", *["attach_files"] * bool(files))
        moderates, text = self.may(user, thread.parent, "manage_threads"), text.strip()
        if thread.locked and not moderates:
            raise Refused(403, 160005, "Thread is locked")
        if len(text.encode("utf-16-le")) > 4_000 or len(files) > 10:
            raise Refused(400, 50035, "Invalid Form Body")
        if any(word in text for word in self.words_blocked):
            raise Refused(400, 200000, "Message was blocked by automatic moderation")
        thread.archived, pinged = False, []
        for named in map(int, re.findall(r"<@!?(\d+)>", text)):
            if named in self.members and (moderates or thread.invitable):
                self.set_member(thread, named, user, present=True)
            wanted = allowed is None or "users" in allowed.get("parse", ())
            if named in thread.members and (wanted or named in map(int, allowed.get("users", ()))):
                pinged.append(named)
        everyone = re.search("@everyone|@here", text) and self.may(
            user, thread.parent, "mention_everyone"
        )
        if everyone and (allowed is None or "everyone" in allowed.get("parse", ())):
            pinged += thread.members
        files = {self.new_id(): each for each in files}
        return self._add(thread, user, text, files=files, replies_to=replies_to, pinged=(*pinged,))

    def delete_thread(self, thread):
        del self.threads[thread.id]
        self.announce("THREAD_DELETE", self.thread_json(thread))

    def delete_channel(self, channel):
        self.threads = {id_: t for id_, t in self.threads.items() if t.parent != channel}
        self.announce("CHANNEL_DELETE", self.channels.pop(channel))

    # As the API gives them

    def user_json(self, user):
        return dict.fromkeys(("avatar", "global_name", "primary_guild")) | {
            "id": str(user),
            "username": self.names[user],
            "discriminator": "0",
            "public_flags": 0,
            "flags": 0,
            "bot": user == self.bot,
        }

    def member_json(self, user):
        unset = "avatar", "banner", "communication_disabled_until", "nick", "premium_since"
        return (
            dict.fromkeys(unset)
            | dict.fromkeys(("pending", "mute", "deaf"), False)
            | {"flags": 0, "joined_at": moment(user), "user": self.user_json(user)}
            | {"roles": [str(role) for role in self.members[user]]}
        )

    def guild_json(self):
        unset = (
            "icon description home_header splash discovery_splash banner application_id "
            "afk_channel_id system_channel_id widget_channel_id max_presences vanity_url_code "
            "rules_channel_id safety_alerts_channel_id public_updates_channel_id incidents_data"
        )
        zero = (
            "system_channel_flags verification_level default_message_notifications mfa_level "
            "explicit_content_filter max_members max_stage_video_channel_users nsfw_level "
            "max_video_channel_users premium_tier premium_subscription_count"
        )
        colours = {"primary_color": 0, "secondary_color": None, "tertiary_color": None}
        roles = [
            {"id": str(id_), "name": "role", "permissions": str(rights), "position": at}
            | {"color": 0, "colors": colours, "icon": None, "unicode_emoji": None, "flags": 0}
            | dict.fromkeys(("hoist", "managed", "mentionable"), False)
            for at, (id_, rights) in enumerate(self.roles.items())
        ]
        return (
            dict.fromkeys(unset.split())
            | dict.fromkeys(zero.split(), 0)
            | dict.fromkeys(("widget_enabled", "premium_progress_bar_enabled", "nsfw"), False)
            | {"id": str(self.guild), "name": "Friday Group", "owner_id": str(self.owner)}
            | {"region": "", "afk_timeout": 300, "preferred_locale": "en-US", "roles": roles}
            | {"features": [], "emojis": [], "stickers": []}
        )

    def thread_json(self, thread):
        return {
            "id": str(thread.id),
            "type": 12,
            "flags": 0,
            "guild_id": str(self.guild),
            "parent_id": str(thread.parent),
            "name": thread.name,
            "owner_id": str(self.bot),
            "last_message_id": str(thread.last) if thread.last else None,
            "message_count": len(thread.messages),
            "total_message_sent": len(thread.messages),
            "member_count": len(thread.members),
            "thread_metadata": {
                "archived": thread.archived,
                "archive_timestamp": moment(thread.id),
                "auto_archive_duration": 10080,
                "locked": thread.locked,
                "invitable": thread.invitable,
            },
        }

    def message_json(self, message):
        """As in fetched history, it has no nonce."""
        is_shown = self.flags & CONTENT_INTENT or message.author == self.bot
        files = [
            {"id": str(id_), "filename": name, "size": len(body)}
            | dict.fromkeys(("url", "proxy_url"), f"{self.url}/files/{message.thread.id}/{id_}")
            for id_, (name, body) in message.files.items()
        ]
        where = {"channel_id": str(message.thread.id)}
        found = where | {
            "id": str(message.id),
            "type": 19 if message.replies_to else message.type,
            "author": self.user_json(message.author),
            "content": message.text if is_shown else "",
            "attachments": files if is_shown else [],
            "timestamp": moment(message.id),
            "edited_timestamp": None,
            "flags": 0,
        }
        if message.replies_to:
            found["message_reference"] = where | {"type": 0, "message_id": str(message.replies_to)}
        found |= {name: [] for name in ("mentions", "mention_roles", "embeds", "components")}
        return found | dict.fromkeys(("pinned", "mention_everyone", "tts"), False)


def moment(id_):
    return datetime.fromtimestamp(((id_ >> 22) + EPOCH) / 1000, UTC).isoformat()
