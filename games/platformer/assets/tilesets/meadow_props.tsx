<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" tiledversion="1.10.2" name="meadow_props" tilewidth="64" tileheight="80" tilecount="6" columns="0">
 <grid orientation="orthogonal" width="1" height="1"/>
 <tile id="0">
  <image width="64" height="80" source="meadow_props/large.png"/>
 </tile>
 <tile id="1">
  <image width="48" height="56" source="meadow_props/medium.png"/>
 </tile>
 <tile id="2">
  <image width="32" height="16" source="meadow_props/bush.png"/>
 </tile>
 <tile id="3">
  <image width="32" height="24" source="meadow_props/boulder.png"/>
 </tile>
 <tile id="4">
  <image width="32" height="48" source="meadow_props/ruin.png"/>
 </tile>
 <tile id="5">
  <image width="32" height="16" source="meadow_props/low.png"/>
 </tile>
</tileset>
