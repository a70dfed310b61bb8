<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="hexes" tilecount="8" tilewidth="32" tileheight="32" columns="8">
 <image source="hexes.png" width="256" height="32" />
 <tile id="2">
  <properties>
   <property name="cost" type="float" value="2.0" />
   <property name="terrain" type="string" value="forest" />
  </properties>
 </tile>
 <tile id="3">
  <properties>
   <property name="cost" type="float" value="3.0" />
   <property name="terrain" type="string" value="hills" />
  </properties>
 </tile>
 <tile id="4">
  <properties>
   <property name="solid" type="bool" value="true" />
   <property name="terrain" type="string" value="mountain" />
  </properties>
 </tile>
 <tile id="5">
  <properties>
   <property name="solid" type="bool" value="true" />
   <property name="terrain" type="string" value="water" />
  </properties>
 </tile>
</tileset>