"""A GM's documents are CommonMark."""

import pytest

from dustup.prose.html import prose
from dustup.prose.tree import InDocument

REL = 'rel="noopener noreferrer nofollow"'


def drawn(text):
    return str(prose(text, InDocument({"old map.png": "/p/1"}.get))).replace("\n", "")


@pytest.mark.parametrize(
    ("text", "html"),
    [
        (r"R\&D&nbsp;&lt;b> a<br>b <i>", "<p>R&amp;D\xa0&lt;b&gt; a<br>b &lt;i&gt;</p>"),
        ("```\nX  <Q>\n```", '<pre dir="ltr" tabindex="0"><code>X  &lt;Q&gt;</code></pre>'),
        ("`*a*` un*believ*able", "<p><code>*a*</code> un<em>believ</em>able</p>"),
        ("[a][1]\n\n[1]: https://a.test", f'<p><a href="https://a.test" {REL}>a</a></p>'),
        (
            "(www.a.test/b_c).",
            f'<p>(<a href="https://www.a.test/b_c" {REL}>www.a.test/b_c</a>).</p>',
        ),
        ("[a](javascript:b) [c](Ada.md) <javascript:d>", "<p>a c javascript:d</p>"),
        ("![][m]\n\n[m]: <old map.png>", '<p><img src="/p/1" alt="" loading="lazy"></p>'),
        ("![a](https://a.test/b.png)", "<p>![a](https://a.test/b.png)</p>"),
        ("# **A** {#a}", '<h3 class="level-1"><strong>A</strong></h3>'),
        ("==a== b==c == d ====", "<p><strong>a</strong> b==c == d ====</p>"),
        ("> [!warning]- Hot\n> a", "<blockquote><p>Hot<br>a</p></blockquote>"),
        ("> [!NOTE]\n> a [!b]", "<blockquote><p>Note<br>a [!b]</p></blockquote>"),
        ("a[^1]\n\n[^1]: Badly.", "<p>a[^1]</p><p>[^1]: Badly.</p>"),
        ("+ a\n\t+ ~~b~~", "<ul><li><p>a</p><ul><li><s>b</s></li></ul></li></ul>"),
    ],
)
def test_formatting(text, html):
    assert drawn(text) == html


def test_list_numbers_stay_as_typed():
    assert "<span>3.</span> <div>a</div></li><li><span>007.</span>" in drawn("3. a\n007. b")


@pytest.mark.parametrize("run", ["*a ", "[a", "![a", "> a\n>", "- ", "1. - > a\n", "`a"])
def test_no_word_is_lost_in_deep_or_endless_marks(run):
    text = run * 3_000 + "Z" + " a*" * 3_000
    assert drawn(text).count("Z") == 1
    assert drawn(text.replace("a", "Q")).count("Q") == text.count("a")
