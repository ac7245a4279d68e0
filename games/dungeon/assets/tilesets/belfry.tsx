<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" tiledversion="1.10.2" name="belfry" tilewidth="16" tileheight="16" tilecount="192" columns="16">
 <image source="belfry.png" width="256" height="192"/>
 <tile id="0" type="Wall">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="1" type="Wall">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="2" type="Wall">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="3" type="Wall">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="4" type="Wall">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="5" type="Wall">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="6" type="Wall">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="7" type="Wall">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="8" type="Wall">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="9" type="Wall">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="10" type="Wall">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="11" type="Wall">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="12" type="Wall">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="13" type="Wall">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="14" type="Wall">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="15" type="Wall">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="16" type="Wall">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="17" type="Wall">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="18" type="Wall">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="19" type="Wall">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="20" type="Wall">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="21" type="Wall">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="22" type="Wall">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="23" type="Wall">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="24" type="Wall">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="25" type="Wall">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="26" type="Wall">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="27" type="Wall">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="28" type="Wall">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="29" type="Wall">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="30" type="Wall">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="31" type="Wall">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="32" type="Wall">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="33" type="Wall">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="34" type="Wall">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="35" type="Wall">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="36" type="Wall">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="37" type="Wall">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="38" type="Wall">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="39" type="Wall">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="40" type="Wall">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="41" type="Wall">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="42" type="Wall">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="43" type="Wall">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="44" type="Wall">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="45" type="Wall">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="46" type="Wall">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="48" type="Wall">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="49" type="Wall">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="50" type="Wall">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="51" type="Wall">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="52" type="Wall">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="53" type="Wall">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="54" type="Wall">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="55" type="Wall">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="56" type="Wall">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="57" type="Wall">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="58" type="Wall">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="59" type="Wall">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="60" type="Wall">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="61" type="Wall">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="62" type="Wall">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="63" type="Wall">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="64" probability="1.0"/>
 <tile id="65" probability="1.0"/>
 <tile id="66" probability="0.8"/>
 <tile id="67" probability="0.8"/>
 <tile id="68" probability="0.4"/>
 <tile id="69" probability="0.4"/>
 <tile id="70" probability="0.6"/>
 <tile id="71" probability="0.6"/>
 <tile id="72" probability="0.1"/>
 <tile id="73" probability="0.1"/>
 <tile id="74" probability="0.1"/>
 <tile id="75" probability="0.1"/>
 <tile id="112" type="Pit"/>
 <tile id="113" type="Pit"/>
 <tile id="114" type="Pit"/>
 <tile id="115" type="Pit"/>
 <tile id="116" type="Pit"/>
 <tile id="117" type="Pit"/>
 <tile id="118" type="Pit"/>
 <tile id="119" type="Pit"/>
 <tile id="120" type="Pit"/>
 <tile id="121" type="Pit"/>
 <tile id="122" type="Pit"/>
 <tile id="123" type="Pit"/>
 <tile id="124" type="Pit"/>
 <tile id="125" type="Pit"/>
 <tile id="126" type="Pit"/>
 <tile id="127" type="Pit"/>
 <tile id="128" type="Water">
  <animation>
   <frame tileid="128" duration="280"/>
   <frame tileid="144" duration="280"/>
   <frame tileid="160" duration="280"/>
  </animation>
 </tile>
 <tile id="129" type="Water">
  <animation>
   <frame tileid="129" duration="280"/>
   <frame tileid="145" duration="280"/>
   <frame tileid="161" duration="280"/>
  </animation>
 </tile>
 <tile id="130" type="Water">
  <animation>
   <frame tileid="130" duration="280"/>
   <frame tileid="146" duration="280"/>
   <frame tileid="162" duration="280"/>
  </animation>
 </tile>
 <tile id="131" type="Water">
  <animation>
   <frame tileid="131" duration="280"/>
   <frame tileid="147" duration="280"/>
   <frame tileid="163" duration="280"/>
  </animation>
 </tile>
 <tile id="132" type="Water">
  <animation>
   <frame tileid="132" duration="280"/>
   <frame tileid="148" duration="280"/>
   <frame tileid="164" duration="280"/>
  </animation>
 </tile>
 <tile id="133" type="Water">
  <animation>
   <frame tileid="133" duration="280"/>
   <frame tileid="149" duration="280"/>
   <frame tileid="165" duration="280"/>
  </animation>
 </tile>
 <tile id="134" type="Water">
  <animation>
   <frame tileid="134" duration="280"/>
   <frame tileid="150" duration="280"/>
   <frame tileid="166" duration="280"/>
  </animation>
 </tile>
 <tile id="135" type="Water">
  <animation>
   <frame tileid="135" duration="280"/>
   <frame tileid="151" duration="280"/>
   <frame tileid="167" duration="280"/>
  </animation>
 </tile>
 <tile id="136" type="Water">
  <animation>
   <frame tileid="136" duration="280"/>
   <frame tileid="152" duration="280"/>
   <frame tileid="168" duration="280"/>
  </animation>
 </tile>
 <tile id="137" type="Water">
  <animation>
   <frame tileid="137" duration="280"/>
   <frame tileid="153" duration="280"/>
   <frame tileid="169" duration="280"/>
  </animation>
 </tile>
 <tile id="138" type="Water">
  <animation>
   <frame tileid="138" duration="280"/>
   <frame tileid="154" duration="280"/>
   <frame tileid="170" duration="280"/>
  </animation>
 </tile>
 <tile id="139" type="Water">
  <animation>
   <frame tileid="139" duration="280"/>
   <frame tileid="155" duration="280"/>
   <frame tileid="171" duration="280"/>
  </animation>
 </tile>
 <tile id="140" type="Water">
  <animation>
   <frame tileid="140" duration="280"/>
   <frame tileid="156" duration="280"/>
   <frame tileid="172" duration="280"/>
  </animation>
 </tile>
 <tile id="141" type="Water">
  <animation>
   <frame tileid="141" duration="280"/>
   <frame tileid="157" duration="280"/>
   <frame tileid="173" duration="280"/>
  </animation>
 </tile>
 <tile id="142" type="Water">
  <animation>
   <frame tileid="142" duration="280"/>
   <frame tileid="158" duration="280"/>
   <frame tileid="174" duration="280"/>
  </animation>
 </tile>
 <tile id="143" type="Water">
  <animation>
   <frame tileid="143" duration="280"/>
   <frame tileid="159" duration="280"/>
   <frame tileid="175" duration="280"/>
  </animation>
 </tile>
 <tile id="180" type="Torch">
  <animation>
   <frame tileid="180" duration="110"/>
   <frame tileid="181" duration="110"/>
   <frame tileid="182" duration="110"/>
   <frame tileid="183" duration="110"/>
  </animation>
 </tile>
 <wangsets>
  <wangset name="Wall top" type="mixed" tile="0">
   <wangcolor name="Wall top" color="#8490ae" tile="0" probability="1"/>
   <wangtile tileid="1" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="2" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="3" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="4" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="5" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="6" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="7" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="8" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="9" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="10" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="11" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="12" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="13" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="14" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="15" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="16" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="17" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="18" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="19" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="20" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="21" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="22" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="23" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="24" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="25" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="26" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="27" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="28" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="29" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="30" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="31" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="32" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="33" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="34" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="35" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="36" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="37" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="38" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="39" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="40" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="41" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="42" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="43" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="44" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="45" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="46" wangid="1,1,1,1,1,1,1,1"/>
  </wangset>
  <wangset name="Floor" type="mixed" tile="64">
   <wangcolor name="Floor" color="#565478" tile="64" probability="1"/>
   <wangtile tileid="64" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="65" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="66" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="67" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="68" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="69" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="70" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="71" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="72" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="73" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="74" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="75" wangid="1,1,1,1,1,1,1,1"/>
  </wangset>
  <wangset name="Rug" type="edge" tile="96">
   <wangcolor name="Rug" color="#e0454f" tile="96" probability="1"/>
   <wangtile tileid="97" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="98" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="99" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="100" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="101" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="102" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="103" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="104" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="105" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="106" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="107" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="108" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="109" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="110" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="111" wangid="1,0,1,0,1,0,1,0"/>
  </wangset>
  <wangset name="Pit" type="edge" tile="112">
   <wangcolor name="Pit" color="#6236a0" tile="112" probability="1"/>
   <wangtile tileid="113" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="114" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="115" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="116" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="117" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="118" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="119" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="120" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="121" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="122" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="123" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="124" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="125" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="126" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="127" wangid="1,0,1,0,1,0,1,0"/>
  </wangset>
  <wangset name="Water" type="edge" tile="128">
   <wangcolor name="Water" color="#4f8fdc" tile="128" probability="1"/>
   <wangtile tileid="129" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="130" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="131" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="132" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="133" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="134" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="135" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="136" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="137" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="138" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="139" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="140" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="141" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="142" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="143" wangid="1,0,1,0,1,0,1,0"/>
  </wangset>
 </wangsets>
</tileset>
