import threading

from cdt_core.ui.frame import queueing


def test_pages_that_never_end_do_not_keep_the_next_from_being_drawn():
    count = 3
    all_inside = threading.Barrier(count + 1, timeout=60)

    def draw():
        with queueing.in_order():
            all_inside.wait()

    for _ in range(count):
        threading.Thread(target=draw, daemon=True).start()
    all_inside.wait()
    assert not all_inside.broken


def test_a_page_waits_for_the_one_before(monkeypatch):
    monkeypatch.setattr(queueing, "HEAD_START_S", 60)
    drawn = []

    def draw():
        with queueing.in_order():
            drawn.append("second")

    second = threading.Thread(target=draw)
    with queueing.in_order():
        second.start()
        second.join(0.1)
        drawn.append("first")
    second.join()
    assert drawn == ["first", "second"]
