<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" tiledversion="1.10.2" name="objects" tilewidth="48" tileheight="64" tilecount="14" columns="0">
 <grid orientation="orthogonal" width="1" height="1"/>
 <tile id="0" type="Start">
  <image width="32" height="32" source="objects/start.png"/>
 </tile>
 <tile id="1" type="Coin">
  <image width="16" height="16" source="objects/coin.png"/>
 </tile>
 <tile id="2" type="Gem">
  <image width="16" height="16" source="objects/gem.png"/>
 </tile>
 <tile id="3" type="Checkpoint">
  <image width="24" height="40" source="objects/checkpoint.png"/>
 </tile>
 <tile id="4" type="Goal">
  <image width="48" height="64" source="objects/goal.png"/>
 </tile>
 <tile id="5" type="Spring">
  <image width="16" height="16" source="objects/spring.png"/>
 </tile>
 <tile id="6" type="Crate">
  <image width="24" height="24" source="objects/crate.png"/>
 </tile>
 <tile id="7" type="Platform">
  <image width="48" height="8" source="objects/platform.png"/>
 </tile>
 <tile id="8" type="Sign">
  <image width="24" height="24" source="objects/sign.png"/>
 </tile>
 <tile id="9" type="Walker">
  <image width="24" height="24" source="objects/walker.png"/>
 </tile>
 <tile id="10" type="Hopper">
  <image width="24" height="24" source="objects/hopper.png"/>
 </tile>
 <tile id="11" type="Flyer">
  <image width="24" height="24" source="objects/flyer.png"/>
 </tile>
 <tile id="12" type="Spiker">
  <image width="24" height="24" source="objects/spiker.png"/>
 </tile>
 <tile id="13" type="Heart">
  <image width="16" height="16" source="objects/heart.png"/>
 </tile>
</tileset>
