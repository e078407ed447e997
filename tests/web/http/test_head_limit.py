"""The limit on a request's headers holds however they arrive."""

import pytest


@pytest.mark.parametrize(("kilobytes", "status"), [(31, 200), (33, 400), (60, 400)])
def test_headers_that_arrive_in_one_piece(server, kilobytes, status):
    answer = server.http.get("/healthz", headers={"X-Filler": "x" * 1024 * kilobytes})
    assert (answer.status_code, "headers are too big" in answer.text) == (status, status == 400)
