<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" tiledversion="1.10.2" name="objects" tilewidth="96" tileheight="180" tilecount="19" columns="0">
 <grid orientation="orthogonal" width="1" height="1"/>
 <tile id="0" type="Guard">
  <image width="48" height="76" source="objects/guard.png"/>
 </tile>
 <tile id="1" type="Archer">
  <image width="32" height="60" source="objects/archer.png"/>
 </tile>
 <tile id="2" type="Boss">
  <image width="96" height="180" source="objects/boss.png"/>
 </tile>
 <tile id="3" type="Door">
  <image width="48" height="96" source="objects/door.png"/>
 </tile>
 <tile id="4" type="SideDoor">
  <image width="16" height="128" source="objects/sidedoor.png"/>
 </tile>
 <tile id="5" type="Chest">
  <image width="24" height="44" source="objects/chest.png"/>
 </tile>
 <tile id="6" type="Pot">
  <image width="24" height="44" source="objects/pot.png"/>
 </tile>
 <tile id="7" type="Shrine">
  <image width="32" height="96" source="objects/shrine.png"/>
 </tile>
 <tile id="8" type="Brazier">
  <image width="16" height="64" source="objects/brazier.png"/>
 </tile>
 <tile id="9" type="Pillar">
  <image width="16" height="96" source="objects/pillar.png"/>
 </tile>
 <tile id="10" type="Statue">
  <image width="24" height="80" source="objects/statue.png"/>
 </tile>
 <tile id="11" type="Tomb">
  <image width="32" height="56" source="objects/tomb.png"/>
 </tile>
 <tile id="12" type="Barrel">
  <image width="16" height="40" source="objects/barrel.png"/>
 </tile>
 <tile id="13" type="Crate">
  <image width="16" height="40" source="objects/crate.png"/>
 </tile>
 <tile id="14" type="Sign">
  <image width="16" height="32" source="objects/sign.png"/>
 </tile>
 <tile id="15" type="Pickup">
  <image width="16" height="16" source="objects/pickup.png"/>
 </tile>
 <tile id="16" type="Nest">
  <image width="24" height="16" source="objects/nest.png"/>
 </tile>
 <tile id="17" type="Start">
  <image width="32" height="60" source="objects/start.png"/>
 </tile>
 <tile id="18" type="Stairs">
  <image width="32" height="32" source="objects/stairs.png"/>
 </tile>
</tileset>
