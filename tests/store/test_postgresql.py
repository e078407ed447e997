"""The URLs and roles that a hosted PostgreSQL comes with."""

import secrets
from contextlib import closing
from urllib.parse import quote

import pytest

from dustup.errors import BadInput
from dustup.store import Store
from tests.support.postgres import PASSWORD, free_port


def test_a_url_can_list_hosts_and_name_a_socket(postgres):
    url, ours = postgres.new_database(), f"127.0.0.1:{postgres.port}"
    with closing(Store(url)) as store:
        token = store.operator_token()
    socket = f"{quote(str(postgres.folder), safe='')}:{postgres.port}"
    for hosts in f"127.0.0.1:{free_port()},{ours}", socket, f"{socket},{ours}":
        with closing(Store(url.replace(ours, hosts))) as store:
            assert store.operator_token() == token
            assert PASSWORD not in store.database.name
            assert str(postgres.port) in store.database.name


@pytest.mark.parametrize("rest", ["dustup:se,same", "dustup:se%2Fsame/x", "u:sesame@[,/x"])
def test_a_misspelt_list_is_not_repeated(rest):
    with pytest.raises(BadInput, match="is not a URL like") as raised:
        Store(f"postgresql://{rest}")
    assert "same" not in str(raised.value)


def test_a_role_that_does_not_own_the_database_is_told_so(postgres):
    role, url = f"guest_{secrets.token_hex(4)}", postgres.new_database()
    postgres.sql(f"CREATE ROLE {role} LOGIN PASSWORD '{PASSWORD}'")
    url = url.replace("//dustup:", f"//{role}:")
    with pytest.raises(BadInput, match="Make it the database's owner"):
        Store(url)
    postgres.sql(f"ALTER DATABASE {url.rpartition('/')[2]} OWNER TO {role}")
    Store(url).close()
