"""Word files, written by hand."""

from tests.scenario.files import zipped
from tests.support.picture_files import picture

_OFFICE = "http://schemas.openxmlformats.org"
_SPACES = (
    f'xmlns:w="{_OFFICE}/wordprocessingml/2006/main" xmlns:v="urn:schemas-microsoft-com:vml" '
    f'xmlns:r="{_OFFICE}/officeDocument/2006/relationships"'
)
_STYLES = (
    '<w:style w:type="paragraph" w:styleId="H"><w:name w:val="heading 1"/></w:style>'
    '<w:style w:type="paragraph" w:styleId="Q"><w:name w:val="Quote"/></w:style>'
    '<w:style w:type="character" w:styleId="Note"><w:rPr><w:vanish/></w:rPr></w:style>'
    '<w:style w:type="paragraph" w:styleId="Aside"><w:basedOn w:val="Note"/></w:style>'
)
_NUMBERING = (
    '<w:abstractNum w:abstractNumId="0">'
    '<w:lvl w:ilvl="0"><w:start w:val="3"/><w:numFmt w:val="decimal"/></w:lvl>'
    '<w:lvl w:ilvl="1"><w:numFmt w:val="bullet"/></w:lvl></w:abstractNum>'
    '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
)
PICTURE = '<w:r><w:pict><v:shape><v:imagedata r:id="map"/></v:shape></w:pict></w:r>'


def run(text, form=""):
    return f'<w:r><w:rPr>{form}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def para(*runs, style="", level=None):
    form = f'<w:pStyle w:val="{style}"/>' if style else ""
    if level is not None:
        form += f'<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="1"/></w:numPr>'
    return f"<w:p><w:pPr>{form}</w:pPr>{''.join(runs)}</w:p>"


def row(*cells, form=""):
    return f"<w:tr><w:trPr>{form}</w:trPr>{''.join(f'<w:tc>{e}</w:tc>' for e in cells)}</w:tr>"


def docx(*body):
    content = f"<w:body>{''.join(body)}</w:body>"
    comment = f'<w:comment w:id="0">{para(run("HUSH"))}</w:comment>'
    return zipped(
        {
            "word/document.xml": f"<w:document {_SPACES}>{content}</w:document>",
            "word/styles.xml": f"<w:styles {_SPACES}>{_STYLES}</w:styles>",
            "word/numbering.xml": f"<w:numbering {_SPACES}>{_NUMBERING}</w:numbering>",
            "word/comments.xml": f"<w:comments {_SPACES}>{comment}</w:comments>",
            "word/_rels/document.xml.rels": (
                f'<Relationships xmlns="{_OFFICE}/package/2006/relationships">'
                '<Relationship Id="map" Type="image" Target="media/map.png"/></Relationships>'
            ),
            "word/media/map.png": picture(),
        }
    )
