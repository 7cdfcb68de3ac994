<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" tiledversion="1.10.2" name="props" tilewidth="48" tileheight="32" tilecount="13" columns="0">
 <grid orientation="orthogonal" width="1" height="1"/>
 <tile id="0" type="lamp">
  <image width="16" height="32" source="lamp.png"/>
 </tile>
 <tile id="1" type="lit-lamp">
  <image width="16" height="32" source="lit-lamp-0.png"/>
  <animation>
   <frame tileid="1" duration="120"/>
   <frame tileid="7" duration="120"/>
   <frame tileid="8" duration="120"/>
   <frame tileid="9" duration="120"/>
  </animation>
 </tile>
 <tile id="2" type="door">
  <image width="32" height="32" source="door.png"/>
 </tile>
 <tile id="3" type="open-door">
  <image width="32" height="32" source="open-door.png"/>
 </tile>
 <tile id="4" type="sign">
  <image width="16" height="16" source="sign.png"/>
 </tile>
 <tile id="5" type="ember">
  <image width="12" height="12" source="ember-0.png"/>
  <animation>
   <frame tileid="5" duration="120"/>
   <frame tileid="10" duration="120"/>
   <frame tileid="11" duration="120"/>
   <frame tileid="12" duration="120"/>
  </animation>
 </tile>
 <tile id="6" type="lift">
  <image width="48" height="8" source="lift.png"/>
 </tile>
 <tile id="7">
  <image width="16" height="32" source="lit-lamp-1.png"/>
 </tile>
 <tile id="8">
  <image width="16" height="32" source="lit-lamp-2.png"/>
 </tile>
 <tile id="9">
  <image width="16" height="32" source="lit-lamp-3.png"/>
 </tile>
 <tile id="10">
  <image width="12" height="12" source="ember-1.png"/>
 </tile>
 <tile id="11">
  <image width="12" height="12" source="ember-2.png"/>
 </tile>
 <tile id="12">
  <image width="12" height="12" source="ember-3.png"/>
 </tile>
</tileset>
