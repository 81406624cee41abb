<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-dltl-workspace">
    <comment>DLTL workspace</comment>
    <sub-class-of type="application/json"/>
    <icon name="org.dltl.Workbench"/>
    <glob pattern="*.dltlw"/>
  </mime-type>

  <!-- Music, Go, Fortran and AMPL have .mod files too, so the content decides: a log starts with a
       type letter and a capital, which is what the mask lets `@` stand for, and a comma follows. It
       is no subclass of text/plain, which would make it the choice for every .mod file of text. -->
  <mime-type type="application/x-dltl-log">
    <comment>DLTL event log</comment>
    <generic-icon name="text-x-generic"/>
    <glob pattern="*.mod" weight="50"/>
    <magic priority="40">
      <match type="string" offset="0" value="a@" mask="0xffe0">
        <match type="string" offset="2:512" value=","/>
      </match>
      <match type="string" offset="0" value="s@" mask="0xffe0">
        <match type="string" offset="2:512" value=","/>
      </match>
      <match type="string" offset="0" value="n@" mask="0xffe0">
        <match type="string" offset="2:512" value=","/>
      </match>
      <match type="string" offset="0" value="b@" mask="0xffe0">
        <match type="string" offset="2:512" value=","/>
      </match>
      <match type="string" offset="0" value="\357\273\277a@" mask="0xffffffffe0">
        <match type="string" offset="2:512" value=","/>
      </match>
      <match type="string" offset="0" value="\357\273\277s@" mask="0xffffffffe0">
        <match type="string" offset="2:512" value=","/>
      </match>
      <match type="string" offset="0" value="\357\273\277n@" mask="0xffffffffe0">
        <match type="string" offset="2:512" value=","/>
      </match>
      <match type="string" offset="0" value="\357\273\277b@" mask="0xffffffffe0">
        <match type="string" offset="2:512" value=","/>
      </match>
    </magic>
  </mime-type>

  <mime-type type="application/x-xes+xml">
    <comment>XES event log</comment>
    <sub-class-of type="application/xml"/>
    <glob pattern="*.xes"/>
  </mime-type>

  <mime-type type="application/x-pnml+xml">
    <comment>PNML Petri net</comment>
    <sub-class-of type="application/xml"/>
    <glob pattern="*.pnml"/>
  </mime-type>
</mime-info>
