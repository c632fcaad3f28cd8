#pragma once

#include <string_view>

namespace populace::test {

inline constexpr std::string_view collada = R"(<?xml version="1.0"?>
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
<asset><unit meter="0.5"/><up_axis>Z_UP</up_axis></asset>
<library_geometries><geometry id="g"><mesh>
 <source id="p"><float_array id="pa" count="9">2 0 0 0 4 0 0 0 6</float_array><technique_common>
  <accessor source="#pa" count="3" stride="3"><param name="X" type="float"/>
  <param name="Y" type="float"/><param name="Z" type="float"/></accessor></technique_common></source>
 <vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
 <triangles count="1"><input semantic="VERTEX" source="#v" offset="0"/><p>0 1 2</p></triangles>
</mesh></geometry></library_geometries>
<library_controllers><controller id="c"><skin source="#g">
 <source id="j"><Name_array id="ja" count="1">hip</Name_array><technique_common>
  <accessor source="#ja" count="1"><param name="JOINT" type="name"/></accessor>
 </technique_common></source>
 <source id="b"><float_array id="ba" count="16">1 0 0 0 0 1 0 0 0 0 1 -2 0 0 0 1</float_array>
  <technique_common><accessor source="#ba" count="1" stride="16">
  <param name="TRANSFORM" type="float4x4"/></accessor></technique_common></source>
 <source id="w"><float_array id="wa" count="1">1</float_array><technique_common>
  <accessor source="#wa" count="1"><param name="WEIGHT" type="float"/></accessor>
 </technique_common></source>
 <joints><input semantic="JOINT" source="#j"/><input semantic="INV_BIND_MATRIX" source="#b"/></joints>
 <vertex_weights count="3"><input semantic="JOINT" source="#j" offset="0"/>
  <input semantic="WEIGHT" source="#w" offset="1"/><vcount>1 1 1</vcount><v>0 0 0 0 0 0</v>
 </vertex_weights>
</skin></controller></library_controllers>
<library_animations><animation id="rise">
 <source id="t"><float_array id="ta" count="2">1 3</float_array><technique_common>
  <accessor source="#ta" count="2"><param name="TIME" type="float"/></accessor>
 </technique_common></source>
 <source id="z"><float_array id="za" count="2">2 6</float_array><technique_common>
  <accessor source="#za" count="2"><param name="Z" type="float"/></accessor>
 </technique_common></source>
 <sampler id="s"><input semantic="INPUT" source="#t"/><input semantic="OUTPUT" source="#z"/></sampler>
 <channel source="#s" target="Rig_hip/at.Z"/>
</animation></library_animations>
<library_visual_scenes><visual_scene id="scene">
 <node id="Rig_hip" sid="hip" name="Hip" type="JOINT"><translate sid="at">0 0 2</translate></node>
 <node id="body" name="Body &amp; Soul"><instance_controller url="#c"/></node>
</visual_scene></library_visual_scenes>
<scene><instance_visual_scene url="#scene"/></scene>
</COLLADA>)";

}  // namespace populace::test
