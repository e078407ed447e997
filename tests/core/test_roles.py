import pickle

import msgspec

from dustup.core.roles import Role, Viewer


def test_a_games_own_role_works_as_the_shared_ones_do():
    lookout = Role("lookout")
    assert (lookout, lookout.value, f"{lookout}") == ("lookout",) * 3
    assert Role("lookout") is lookout and lookout not in list(Role)
    for role in lookout, Role.GM:
        assert pickle.loads(pickle.dumps(role)) is role
        assert msgspec.json.decode(msgspec.json.encode(Viewer(role)), type=Viewer).role is role
