"""A teacher invites a class to a view, and a student joins. The server is on the loopback address."""

import base64

import cv2
import numpy as np

from tests.browser.actions import button, settle
from tests.browser.waiting import PATIENCE_MS, expect
from tests.server import classroom_server


def test_the_qr_code_leads_a_student_to_the_teachers_view(browser, tmp_path):
    with classroom_server(tmp_path) as (url, code), browser.new_page() as teacher, browser.new_page() as student:
        teacher.set_default_timeout(PATIENCE_MS)
        teacher.goto(f"{url}/process?sample=5&method=gradcam")
        teacher.get_by_label("Join code").fill(code)
        button(teacher, "Join").click()
        expect(teacher.get_by_text("A generated clock in severe disorder")).to_be_visible()
        settle(teacher)
        button(teacher, "Invite the class here").click()
        picture = base64.b64decode(teacher.get_by_alt_text("QR code").get_attribute("src").split(",")[1])
        link = cv2.QRCodeDetector().detectAndDecode(cv2.imdecode(np.frombuffer(picture, np.uint8), 0))[0]
        assert link.startswith("http://127.0.0.1:")

        student.goto(link)
        expect(student.get_by_text("A generated clock in severe disorder")).to_be_visible()
        expect(student.get_by_text("The last block's feature maps")).to_be_attached()
        assert code not in student.url
