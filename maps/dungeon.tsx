<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="dungeon" tilecount="128" tilewidth="16" tileheight="16" columns="16">
 <image source="dungeon.png" width="256" height="128" />
 <tile id="4">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="5">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
</tileset>