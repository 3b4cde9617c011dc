<# Canvas knows feedback by its ident, and a number's margin by the shape of its condition. #>
{% macro material(html) %}<material><mattext texttype="text/html">{{ ("<div>" ~ html|trim ~ "</div>")|e }}</mattext></material>{% endmacro %}
{% macro field(label, entry) %}<qtimetadatafield><fieldlabel>{{ label }}</fieldlabel><fieldentry>{{ entry }}</fieldentry></qtimetadatafield>{% endmacro %}
{% macro chosen(number) %}<varequal respident="response1">{{ 1000 + number }}</varequal>{% endmacro %}
{% macro feedback(name, html) %}<itemfeedback ident="{{ name }}_fb"><flow_mat>{{ material(html) }}</flow_mat></itemfeedback>{% endmacro %}
{% macro shows(name, condition="<other/>") %}<respcondition continue="Yes"><conditionvar>{{ condition }}</conditionvar><displayfeedback feedbacktype="Response" linkrefid="{{ name }}_fb"/></respcondition>{% endmacro %}
{% macro scores(condition) %}<respcondition continue="No"><conditionvar>{{ condition }}</conditionvar><setvar action="Set" varname="SCORE">100</setvar></respcondition>{% endmacro %}
{% macro within(band) %}<or><varequal respident="response1">{{ band.value }}</varequal><and><vargte respident="response1">{{ band.low }}</vargte><varlte respident="response1">{{ band.high }}</varlte></and></or>{% endmacro %}
{% macro question(item, id, group) %}
<item ident="{{ id }}" title="{{ group.title|e }}">
  <itemmetadata><qtimetadata>
    {{ field("question_type", item.type ~ "_question") }}
    {{ field("points_possible", group.points) }}
  </qtimetadata></itemmetadata>
  <presentation>
    {{ material(item.text) }}
    {% if item.options %}
    <response_lid ident="response1" rcardinality="Single"><render_choice>
      {% for x in item.options %}
      <response_label ident="{{ 1000 + loop.index }}">{{ material(x.text) }}</response_label>
      {% endfor %}
    </render_choice></response_lid>
    {% elif item.accepted %}
    <response_str ident="response1" rcardinality="Single"><render_fib fibtype="Decimal"><response_label ident="answer1"/></render_fib></response_str>
    {% elif item.type == "essay" %}
    <response_str ident="response1" rcardinality="Single"><render_fib><response_label ident="answer1" rshuffle="No"/></render_fib></response_str>
    {% endif %}
  </presentation>
  {% if item.type != "text_only" %}
  <resprocessing>
    <outcomes><decvar maxvalue="100" minvalue="0" varname="SCORE" vartype="Decimal"/></outcomes>
    {% if item.feedback %}
    {{ shows("general") }}
    {% endif %}
    {% for x in item.options %}
    {% if x.feedback %}
    {{ shows(1000 + loop.index, chosen(loop.index)) }}
    {% endif %}
    {% endfor %}
    {% for x in item.options %}
    {% if x.is_right %}
    {{ scores(chosen(loop.index)) }}
    {% endif %}
    {% endfor %}
    {% for band in item.accepted %}
    {{ scores(within(band)) }}
    {% endfor %}
    {% if item.type == "essay" %}
    <respcondition continue="No"><conditionvar><other/></conditionvar></respcondition>
    {% elif item.mistakes %}
    {{ shows("general_incorrect") }}
    {% endif %}
  </resprocessing>
  {% if item.feedback %}
  {{ feedback("general", item.feedback) }}
  {% endif %}
  {% if item.mistakes %}
  {{ feedback("general_incorrect", item.mistakes) }}
  {% endif %}
  {% for x in item.options %}
  {% if x.feedback %}
  {{ feedback(1000 + loop.index, x.feedback) }}
  {% endif %}
  {% endfor %}
  {% endif %}
</item>
{%- endmacro %}
<?xml version="1.0" encoding="UTF-8"?>
<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">
<assessment ident="{{ ident }}" title="{{ title|e }}">
<qtimetadata>{{ field("cc_maxattempts", 1) }}</qtimetadata>
<section ident="root_section">
{% for group in groups %}
{% set id = ident ~ "_" ~ loop.index %}
{% if group.items|length == 1 %}
{{ question(group.items[0], id, group) }}
{% else %}
<section ident="{{ id }}" title="{{ group.title|e }}">
<selection_ordering><selection>
  <selection_number>1</selection_number>
  <selection_extension><points_per_item>{{ group.points }}</points_per_item></selection_extension>
</selection></selection_ordering>
{% for item in group.items %}
{{ question(item, id ~ "_" ~ loop.index, group) }}
{% endfor %}
</section>
{% endif %}
{% endfor %}
</section>
</assessment>
</questestinterop>
