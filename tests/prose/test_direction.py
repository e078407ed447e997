import pytest

from dustup.prose.html import directed, prose


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("Alex אמר לי!", '<p dir="rtl">Alex אמר לי!</p>'),
        ("דנה has the key.", "<p>דנה has the key.</p>"),
        (
            "Read:\nلا تخبري **Bo**\n12",
            '<p>Read:</p>\n<p dir="rtl">لا تخبري <strong>Bo</strong><br>\n12</p>',
        ),
        (
            "> שלום לך דנה\n> Hi",
            '<blockquote dir="rtl"><p>שלום לך דנה</p>\n<p dir="ltr">Hi</p></blockquote>',
        ),
        ("- שלום לך\n- Hi", '<ul dir="rtl"><li>שלום לך</li>\n<li><p dir="ltr">Hi</p></li></ul>'),
    ],
)
def test_each_line_runs_the_way_that_most_of_its_words_do(text, html):
    assert prose(text) == html


def test_a_message_keeps_its_own_order_after_the_games_label_and_stays_text():
    html = directed("<Ada> writes: שלום לך <b>", labelled=True)
    assert html == '&lt;Ada&gt; writes: <bdi dir="rtl">שלום לך &lt;b&gt;</bdi>'
