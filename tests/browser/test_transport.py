"""Orders of events that a real browser gives only now and then."""

import json
import re
from contextlib import closing

from streamlit.proto.BackMsg_pb2 import BackMsg

from benchmarks.light_client import LightClient
from tests.browser.actions import all_sent, answer, button, give_date, open_clock, verdict
from tests.browser.waiting import expect


def test_a_message_that_comes_with_a_change_of_page_is_taken_when_it_is_sent_again(server):
    message = {"kind": "reconnected", "number": 1}
    with closing(LightClient(server[0])) as client:
        client.go_to("visits", client.post(message))
        assert client.all_of("exception") == []
        assert "Visits: has the clock changed?" in [heading.body for heading in client.all_of("heading")]
        client.run(client.post(message))
        assert json.loads(client.all_of("bidi_component")[0].json)["handled"] == ["1", 1]


def test_a_press_does_not_overtake_a_message_that_a_busy_server_has_dropped(page):
    busy = False

    def connect(browser):
        server = browser.connect_to_server()

        def pass_on(message):
            is_press = any(one.trigger_value for one in BackMsg.FromString(message).rerun_script.widget_states.widgets)
            if is_press or not busy:
                server.send(message)

        browser.on_message(pass_on)

    page.route_web_socket(re.compile("_stcore/stream"), connect)
    open_clock(page)
    give_date(page)
    all_sent(page)
    busy = True
    page.get_by_label("Your name").fill("A. Nurse")
    button(page, "Confirm the score").click()
    button(page, "New clock").click()
    answer(page, "the signed result")
    expect(verdict(page)).to_contain_text("Final: confirmed by A. Nurse")
