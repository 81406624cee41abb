<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE language>
<language name="DLTL" section="Scientific" version="1" kateversion="5.0" extensions="*.dltl"
          license="GPL-3.0-or-later">
  <highlighting>
    <contexts>
      <context name="Formula" attribute="Atom" lineEndContext="#stay">
        <DetectSpaces/>
        <DetectChar char="&quot;" attribute="Expression Quote" context="Expression"/>
        <DetectChar char="'" attribute="Quoted Atom" context="Quoted Atom"/>
        <AnyChar String="()" attribute="Bracket"/>
        <RegExpr String="&lt;-&gt;|-&gt;|[!&amp;|]" attribute="Connective"/>
        <RegExpr String="\?[\p{L}\p{M}\p{N}_]*" attribute="Macro"/>
        <RegExpr String="[a-z]\." attribute="Variable"/>
        <RegExpr String="(?:[XYFO](?:[1-9][0-9]*)?|W[XY]?|[GHUSR])(?![\p{L}\p{M}\p{N}_?])|[XYFO](?=\?)"
                 attribute="Temporal Operator"/>
        <RegExpr String="PER\[(?:[\p{L}\p{M}\p{N}_]+|'(?:\\.|[^'])*')\]|WHERE(?=\s*\()" attribute="Temporal Operator"/>
        <RegExpr String="(?:true|false)(?![\p{L}\p{M}\p{N}_])" attribute="Connective"/>
        <RegExpr String="[\p{L}\p{M}\p{N}_]+" attribute="Atom"/>
      </context>

      <context name="Quoted Atom" attribute="Quoted Atom" lineEndContext="#stay">
        <RegExpr String="\\." attribute="Quoted Atom"/>
        <DetectChar char="'" attribute="Quoted Atom" context="#pop"/>
      </context>

      <!-- The next double quote ends the expression wherever it stands. So all that would enter one
           of Python's own contexts (brackets, strings, the # of x[#]) is matched here first. -->
      <context name="Expression" attribute="Python" lineEndContext="#stay">
        <DetectChar char="&quot;" attribute="Expression Quote" context="#pop"/>
        <RegExpr String="(?&lt;=&quot;)\s*\(\s*[a-z](?:\s*,\s*[a-z])*\s*\)" attribute="Variable"/>
        <RegExpr String="[a-z](?=\[)|#" attribute="Variable"/>
        <RegExpr String="\?[\p{L}\p{M}\p{N}_]*" attribute="Macro"/>
        <AnyChar String="()[]{}" attribute="Bracket"/>
        <RegExpr String="[rRbBfFuU]{0,2}'" attribute="String" context="String"/>
        <RegExpr String="[\p{L}_][\p{L}\p{M}\p{N}_]*(?=&quot;)(?&lt;!None|True|False)" attribute="Python"/>
        <IncludeRules context="##Python"/>
      </context>

      <context name="String" attribute="String" lineEndContext="#stay">
        <DetectChar char="&quot;" attribute="Expression Quote" context="#pop#pop"/>
        <RegExpr String="\\\\(?:\\\\|')" attribute="String"/>
        <DetectChar char="'" attribute="String" context="#pop"/>
      </context>
    </contexts>

    <itemDatas>
      <itemData name="Atom" defStyleNum="dsNormal" spellChecking="false"/>
      <itemData name="Quoted Atom" defStyleNum="dsNormal" spellChecking="false"/>
      <itemData name="Bracket" defStyleNum="dsNormal"/>
      <itemData name="Temporal Operator" defStyleNum="dsFunction" bold="true"/>
      <itemData name="Connective" defStyleNum="dsFunction"/>
      <itemData name="Variable" defStyleNum="dsVariable"/>
      <itemData name="Macro" defStyleNum="dsPreprocessor" bold="true"/>
      <itemData name="Expression Quote" defStyleNum="dsPreprocessor" bold="true"/>
      <itemData name="Python" defStyleNum="dsNormal" spellChecking="false"/>
      <itemData name="String" defStyleNum="dsString" spellChecking="false"/>
    </itemDatas>
  </highlighting>
</language>
