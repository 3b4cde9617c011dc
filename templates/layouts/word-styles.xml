<?xml version="1.0" encoding="UTF-8"?>
<# The styles of a Word file. Sizes of type are in half points, and spaces in twentieths of a point. #>
{% set accent = "1F4E79" %}
{% macro paragraph(id, name, layout="", type="", base="Normal") %}
<w:style w:type="paragraph" w:styleId="{{ id }}"><w:name w:val="{{ name }}"/><w:basedOn w:val="{{ base }}"/><w:qFormat/><w:pPr>{{ layout }}</w:pPr><w:rPr>{{ type }}</w:rPr></w:style>
{% endmacro %}
{% macro rule(side, size, color="000000", space=0) %}<w:{{ side }} w:val="single" w:sz="{{ size }}" w:space="{{ space }}" w:color="{{ color }}"/>{% endmacro %}
<w:styles xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">
<w:docDefaults><w:rPrDefault><w:rPr><w:rFonts w:ascii="Cambria" w:hAnsi="Cambria" w:cs="Cambria"/><w:sz w:val="22"/><w:lang w:val="en-US"/></w:rPr></w:rPrDefault></w:docDefaults>
<w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/><w:qFormat/></w:style>
{{ paragraph("BodyText", "Body Text", '<w:spacing w:before="120" w:after="120"/>') }}
{{ paragraph("FirstParagraph", "First Paragraph", base="BodyText") }}
{{ paragraph("Lead", "Lead", "<w:keepNext/>", base="BodyText") }}
{{ paragraph("Compact", "Compact", '<w:spacing w:before="40" w:after="40"/>') }}
{{ paragraph("Title", "Title", '<w:keepNext/><w:spacing w:after="240"/>', '<w:b/><w:sz w:val="36"/>') }}
{% for size in (26, 23, 22, 22, 22, 22) %}
{{ paragraph("Heading" ~ loop.index, "heading " ~ loop.index,
    '<w:keepNext/><w:spacing w:before="' ~ (320 if loop.first else 200) ~ '" w:after="80"/><w:outlineLvl w:val="' ~ loop.index0 ~ '"/>',
    '<w:b/><w:color w:val="' ~ (accent if loop.first else "000000") ~ '"/><w:sz w:val="' ~ size ~ '"/>') }}
{% endfor %}
{{ paragraph("Picture", "Picture", '<w:jc w:val="center"/>', base="BodyText") }}
{{ paragraph("Answer", "Answer",
    "<w:pBdr>" ~ rule("top", 8, accent, 6) ~ rule("left", 8, accent, 6) ~ rule("bottom", 8, accent, 6) ~ rule("right", 8, accent, 6) ~ "</w:pBdr>",
    base="BodyText") }}
{{ paragraph("Note", "Note", "<w:pBdr>" ~ rule("left", 18, "A15C00", 8) ~ '</w:pBdr><w:ind w:left="200"/>', base="BodyText") }}
<w:style w:type="character" w:styleId="VerbatimChar"><w:name w:val="Verbatim Char"/><w:rPr><w:rFonts w:ascii="Consolas" w:hAnsi="Consolas"/><w:sz w:val="20"/></w:rPr></w:style>
<w:style w:type="character" w:styleId="Hyperlink"><w:name w:val="Hyperlink"/><w:rPr><w:color w:val="{{ accent }}"/><w:u w:val="single"/></w:rPr></w:style>
<w:style w:type="table" w:styleId="Table"><w:name w:val="Table"/>
<w:tblPr><w:jc w:val="center"/><w:tblBorders>{{ rule("top", 8) }}{{ rule("bottom", 8) }}</w:tblBorders><w:tblCellMar><w:left w:w="110" w:type="dxa"/><w:right w:w="110" w:type="dxa"/></w:tblCellMar></w:tblPr>
<w:tcPr><w:vAlign w:val="center"/></w:tcPr>
<w:tblStylePr w:type="firstRow"><w:tcPr><w:tcBorders>{{ rule("bottom", 4) }}</w:tcBorders></w:tcPr></w:tblStylePr>
<w:tblStylePr w:type="lastRow"><w:tcPr><w:tcBorders>{{ rule("top", 4) }}</w:tcBorders></w:tcPr></w:tblStylePr>
</w:style>
{% block styles %}{% endblock %}
</w:styles>
