<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.dltl.Workbench</id>
  <name>DLTL Workbench</name>
  <summary>Ask whether your process follows a rule</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-or-later</project_license>
  <description>
    <p>
      The workbench checks each case of an event log against your rules, as you type them. It
      explains why a case fails, shows what the failures share, and saves a report.
    </p>
    <ul>
      <li>Logs in XES, CSV, Excel and .mod</li>
      <li>Rules from templates, from Declare models, or in temporal logic</li>
      <li>A process map that shows where the violating cases go</li>
      <li>Checks of Petri nets, and questions about each event's RDF graph</li>
    </ul>
  </description>
  <launchable type="desktop-id">org.dltl.Workbench.desktop</launchable>
  <provides>
    <binary>dltl-workbench</binary>
    <binary>dltl-mc</binary>
    <binary>dltl-gen</binary>
    <binary>dltl-grind</binary>
    <binary>dltl-cross</binary>
    <mediatype>application/x-dltl-workspace</mediatype>
    <mediatype>application/x-dltl-log</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
