<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" tiledversion="1.10.2" name="objects" tilewidth="96" tileheight="96" tilecount="16" columns="0">
 <grid orientation="orthogonal" width="1" height="1"/>
 <tile id="0">
  <image width="32" height="32" source="objects/hero.png"/>
 </tile>
 <tile id="1">
  <image width="48" height="40" source="objects/guard.png"/>
 </tile>
 <tile id="2">
  <image width="32" height="32" source="objects/archer.png"/>
 </tile>
 <tile id="3">
  <image width="10" height="10" source="objects/beetle.png"/>
 </tile>
 <tile id="4">
  <image width="96" height="96" source="objects/boss.png"/>
 </tile>
 <tile id="5">
  <image width="48" height="48" source="objects/door.png"/>
 </tile>
 <tile id="6">
  <image width="16" height="64" source="objects/door_side.png"/>
 </tile>
 <tile id="7">
  <image width="24" height="24" source="objects/chest.png"/>
 </tile>
 <tile id="8">
  <image width="24" height="24" source="objects/pot.png"/>
 </tile>
 <tile id="9">
  <image width="32" height="48" source="objects/shrine.png"/>
 </tile>
 <tile id="10">
  <image width="16" height="32" source="objects/brazier.png"/>
 </tile>
 <tile id="11">
  <image width="24" height="40" source="objects/statue.png"/>
 </tile>
 <tile id="12">
  <image width="32" height="28" source="objects/tomb.png"/>
 </tile>
 <tile id="13">
  <image width="16" height="20" source="objects/barrel.png"/>
 </tile>
 <tile id="14">
  <image width="16" height="20" source="objects/crate.png"/>
 </tile>
 <tile id="15">
  <image width="16" height="16" source="objects/sign.png"/>
 </tile>
</tileset>
