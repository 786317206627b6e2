"""An order of events that a real browser gives only now and then."""

import json
from contextlib import closing

from benchmarks.light_client import LightClient


def test_a_message_that_comes_with_a_change_of_page_is_taken_when_it_is_sent_again(server):
    message = {"kind": "reconnected", "number": 1}
    with closing(LightClient(server[0])) as client:
        client.go_to("visits", client.post(message))
        assert client.all_of("exception") == []
        assert "Visits" in [heading.body for heading in client.all_of("heading")]
        client.run(client.post(message))
        assert json.loads(client.all_of("bidi_component")[0].json)["handled"] == ["1", 1]
