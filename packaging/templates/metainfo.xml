<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>$identifier</id>
  <name>$name</name>
  <summary>Formal Concept Analysis for analysts</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <description>
    <p>
      Open a table of objects and their attributes, and see the concepts in it as a line diagram. Keep the
      most stable concepts, make a large lattice smaller, find rules, and export figures for print.
    </p>
  </description>
  <launchable type="desktop-id">fcastudio.desktop</launchable>
  <provides><binary>fcastudio</binary>$mimes</provides>
  <content_rating type="oars-1.1"/>
  <releases><release version="$version" date="$date"/></releases>
</component>
