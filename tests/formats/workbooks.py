"""Small workbooks, made for each test."""

import io
import zipfile

import xlsxwriter

_ODS_NAMES = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "table", "text")
)


def xlsx(sheets, top=0, left=0):
    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"default_date_format": "dd/mm/yyyy"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(top + number, left, row)
    return data.getvalue()


def ods_row(cells, repeat=1, cell_repeat=1):
    start = f'<table:table-cell table:number-columns-repeated="{cell_repeat}"'
    listed = "".join(
        f'{start} office:value-type="string"><text:p>{cell}</text:p></table:table-cell>'
        if cell
        else f"{start}/>"
        for cell in cells
    )
    return f'<table:table-row table:number-rows-repeated="{repeat}">{listed}</table:table-row>'


def ods(rows):
    table = f'<table:table table:name="Sheet">{"".join(rows)}</table:table>'
    body = f"<office:body><office:spreadsheet>{table}</office:spreadsheet></office:body>"
    return zipped(
        {
            "mimetype": b"application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": b"<manifest:manifest/>",
            "content.xml": f"<office:document-content {_ODS_NAMES}>{body}</office:document-content>".encode(),
        }
    )


def zipped(members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}
