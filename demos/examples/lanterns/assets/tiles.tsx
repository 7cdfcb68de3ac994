<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" tiledversion="1.10.2" name="tiles" tilewidth="16" tileheight="16" tilecount="608" columns="32">
 <image source="tiles.png" width="512" height="304"/>
 <tile id="0" type="solid"/>
 <tile id="1" type="one-way"/>
 <tile id="2" type="one-way"/>
 <tile id="3" type="one-way"/>
 <tile id="4">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="16">
    <polygon points="0,0 16,-8 16,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="5">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="16">
    <polygon points="0,0 0,-8 16,-16 16,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="6" type="solid"/>
 <tile id="7" type="solid"/>
 <tile id="8">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="16">
    <polygon points="0,0 0,-16 16,-8 16,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="9">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="16">
    <polygon points="0,0 0,-8 16,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="10" type="solid"/>
 <tile id="11" type="solid"/>
 <tile id="12" type="solid"/>
 <tile id="13" type="solid"/>
 <tile id="14" type="solid"/>
 <tile id="15" type="solid"/>
 <tile id="16" type="solid"/>
 <tile id="17" type="solid"/>
 <tile id="18" type="solid"/>
 <tile id="19" type="solid"/>
 <tile id="20" type="solid"/>
 <tile id="21" type="solid"/>
 <tile id="22" type="solid"/>
 <tile id="23" type="solid"/>
 <tile id="24" type="solid"/>
 <tile id="25" type="solid"/>
 <tile id="26" type="solid"/>
 <tile id="27" type="solid"/>
 <tile id="28" type="solid"/>
 <tile id="29" type="solid"/>
 <tile id="30" type="solid"/>
 <tile id="31" type="solid"/>
 <tile id="32" type="solid"/>
 <tile id="33" type="solid"/>
 <tile id="34" type="solid"/>
 <tile id="35" type="solid"/>
 <tile id="36" type="solid"/>
 <tile id="37" type="solid"/>
 <tile id="38" type="solid"/>
 <tile id="39" type="solid"/>
 <tile id="40" type="solid"/>
 <tile id="41" type="solid"/>
 <tile id="42" type="solid"/>
 <tile id="43" type="solid"/>
 <tile id="44" type="solid"/>
 <tile id="45" type="solid"/>
 <tile id="46">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="16">
    <polygon points="0,0 0,-16 16,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="47">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="16">
    <polygon points="0,0 16,-8 16,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="48">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="16">
    <polygon points="0,0 0,-8 16,-16 16,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="49" type="solid"/>
 <tile id="50">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="16">
    <polygon points="0,0 0,-16 16,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="51" type="solid"/>
 <tile id="52" type="solid"/>
 <tile id="53" type="solid"/>
 <tile id="54" type="solid"/>
 <tile id="55">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="16">
    <polygon points="0,0 0,-16 16,-8 16,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="56">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="16">
    <polygon points="0,0 0,-8 16,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="57">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="16">
    <polygon points="0,0 0,-8 16,-16 16,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="58" type="solid"/>
 <tile id="59" type="solid"/>
 <tile id="60" type="solid"/>
 <tile id="61">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="16">
    <polygon points="0,0 0,-16 16,-8 16,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="62">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="16">
    <polygon points="0,0 0,-8 16,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="63">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="16">
    <polygon points="0,0 16,-16 16,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="64" type="solid"/>
 <tile id="65" type="solid"/>
 <tile id="66" type="solid"/>
 <tile id="67" type="solid"/>
 <tile id="68" type="solid"/>
 <tile id="69" type="solid"/>
 <tile id="70" type="solid"/>
 <tile id="71" type="solid"/>
 <tile id="72" type="solid"/>
 <tile id="73" type="solid"/>
 <tile id="74" type="solid"/>
 <tile id="75" type="solid"/>
 <tile id="76" type="thorns"/>
 <tile id="77" type="solid"/>
 <tile id="78" type="solid"/>
 <tile id="79" type="solid"/>
 <tile id="80" type="solid"/>
 <tile id="81" type="solid"/>
 <tile id="82">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="16">
    <polygon points="0,0 16,-16 16,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="83" type="solid"/>
 <tile id="84" type="solid"/>
 <tile id="85" type="solid"/>
 <tile id="86" type="solid"/>
 <tile id="87" type="solid"/>
 <tile id="88" type="solid"/>
 <tile id="89" type="solid"/>
 <tile id="90" type="solid"/>
 <tile id="91" type="solid"/>
 <tile id="92" type="solid"/>
 <tile id="93" type="solid"/>
 <tile id="94" type="solid"/>
 <tile id="95" type="solid"/>
 <tile id="96" type="solid"/>
 <tile id="97" type="solid"/>
 <tile id="98" type="solid"/>
 <tile id="99" type="solid"/>
 <tile id="100" type="solid"/>
 <tile id="139">
  <animation>
   <frame tileid="139" duration="180"/>
   <frame tileid="140" duration="180"/>
   <frame tileid="139" duration="180"/>
   <frame tileid="141" duration="180"/>
  </animation>
 </tile>
 <tile id="143">
  <animation>
   <frame tileid="143" duration="180"/>
   <frame tileid="144" duration="180"/>
   <frame tileid="143" duration="180"/>
   <frame tileid="145" duration="180"/>
  </animation>
 </tile>
 <tile id="167">
  <animation>
   <frame tileid="167" duration="180"/>
   <frame tileid="168" duration="180"/>
   <frame tileid="167" duration="180"/>
   <frame tileid="169" duration="180"/>
  </animation>
 </tile>
 <tile id="180">
  <animation>
   <frame tileid="180" duration="180"/>
   <frame tileid="181" duration="180"/>
   <frame tileid="180" duration="180"/>
   <frame tileid="182" duration="180"/>
  </animation>
 </tile>
 <tile id="184">
  <animation>
   <frame tileid="184" duration="180"/>
   <frame tileid="185" duration="180"/>
   <frame tileid="184" duration="180"/>
   <frame tileid="186" duration="180"/>
  </animation>
 </tile>
 <tile id="188">
  <animation>
   <frame tileid="188" duration="180"/>
   <frame tileid="189" duration="180"/>
   <frame tileid="188" duration="180"/>
   <frame tileid="190" duration="180"/>
  </animation>
 </tile>
 <tile id="191">
  <animation>
   <frame tileid="191" duration="180"/>
   <frame tileid="192" duration="180"/>
   <frame tileid="191" duration="180"/>
   <frame tileid="193" duration="180"/>
  </animation>
 </tile>
 <tile id="199">
  <animation>
   <frame tileid="199" duration="180"/>
   <frame tileid="200" duration="180"/>
   <frame tileid="199" duration="180"/>
   <frame tileid="201" duration="180"/>
  </animation>
 </tile>
 <tile id="212">
  <animation>
   <frame tileid="212" duration="180"/>
   <frame tileid="213" duration="180"/>
   <frame tileid="212" duration="180"/>
   <frame tileid="214" duration="180"/>
  </animation>
 </tile>
 <tile id="217">
  <animation>
   <frame tileid="217" duration="180"/>
   <frame tileid="218" duration="180"/>
   <frame tileid="219" duration="180"/>
   <frame tileid="220" duration="180"/>
  </animation>
 </tile>
 <tile id="222" type="solid"/>
 <tile id="223" type="solid"/>
 <tile id="224" type="solid"/>
 <tile id="225" type="solid"/>
 <tile id="226" type="solid"/>
 <tile id="227" type="solid"/>
 <tile id="228" type="solid"/>
 <tile id="229" type="solid"/>
 <tile id="230" type="solid"/>
 <tile id="231" type="solid"/>
 <tile id="232" type="solid"/>
 <tile id="233" type="solid"/>
 <tile id="234" type="solid"/>
 <tile id="235" type="solid"/>
 <tile id="236" type="solid"/>
 <tile id="237" type="solid"/>
 <tile id="238" type="solid"/>
 <tile id="239" type="solid"/>
 <tile id="240" type="solid"/>
 <tile id="241" type="solid"/>
 <tile id="242" type="solid"/>
 <tile id="243" type="solid"/>
 <tile id="244" type="solid"/>
 <tile id="245" type="solid"/>
 <tile id="246" type="solid"/>
 <tile id="247" type="solid"/>
 <tile id="248" type="solid"/>
 <tile id="249" type="solid"/>
 <tile id="250" type="solid"/>
 <tile id="251" type="solid"/>
 <tile id="252" type="solid"/>
 <tile id="253" type="solid"/>
 <tile id="254" type="solid"/>
 <tile id="255" type="solid"/>
 <tile id="256" type="solid"/>
 <tile id="257" type="solid"/>
 <tile id="258" type="solid"/>
 <tile id="259" type="solid"/>
 <tile id="260" type="solid"/>
 <tile id="261" type="solid"/>
 <tile id="262" type="solid"/>
 <tile id="263" type="solid"/>
 <tile id="264" type="solid"/>
 <tile id="265" type="solid"/>
 <tile id="266" type="solid"/>
 <tile id="267" type="solid"/>
 <tile id="268" type="solid"/>
 <tile id="269" type="solid"/>
 <tile id="270" type="solid"/>
 <tile id="271" type="solid"/>
 <tile id="272" type="solid"/>
 <tile id="273" type="solid"/>
 <tile id="274" type="solid"/>
 <tile id="275" type="solid"/>
 <tile id="276" type="solid"/>
 <tile id="277" type="solid"/>
 <tile id="278" type="solid"/>
 <tile id="279" type="solid"/>
 <tile id="280" type="solid"/>
 <tile id="281">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="16">
    <polygon points="0,0 0,-16 16,-8 16,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="282">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="16">
    <polygon points="0,0 0,-8 16,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="283">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="16">
    <polygon points="0,0 16,-16 16,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="284" type="solid"/>
 <tile id="285">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="16">
    <polygon points="0,0 0,-16 16,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="286" type="solid"/>
 <tile id="287" type="solid"/>
 <tile id="288" type="solid"/>
 <tile id="289" type="solid"/>
 <tile id="290" type="one-way"/>
 <tile id="291" type="solid"/>
 <tile id="292" type="solid"/>
 <tile id="293" type="solid"/>
 <tile id="294" type="solid"/>
 <tile id="295" type="solid"/>
 <tile id="296" type="solid"/>
 <tile id="297" type="solid"/>
 <tile id="298" type="solid"/>
 <tile id="299" type="solid"/>
 <tile id="300" type="solid"/>
 <tile id="301">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="16">
    <polygon points="0,0 0,-16 16,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="302" type="solid"/>
 <tile id="303" type="solid"/>
 <tile id="304" type="solid"/>
 <tile id="305" type="solid"/>
 <tile id="306" type="solid"/>
 <tile id="307" type="solid"/>
 <tile id="308" type="solid"/>
 <tile id="309" type="one-way"/>
 <tile id="310" type="one-way"/>
 <tile id="311" type="solid"/>
 <tile id="312" type="solid"/>
 <tile id="313" type="solid"/>
 <tile id="314" type="solid"/>
 <tile id="315" type="solid"/>
 <tile id="316" type="solid"/>
 <tile id="317" type="solid"/>
 <tile id="318" type="solid"/>
 <tile id="319" type="solid"/>
 <tile id="320" type="solid"/>
 <tile id="321" type="solid"/>
 <tile id="322" type="solid"/>
 <tile id="323" type="solid"/>
 <tile id="324" type="solid"/>
 <tile id="325" type="solid"/>
 <tile id="326">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="16">
    <polygon points="0,0 16,-8 16,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="327">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="16">
    <polygon points="0,0 0,-8 16,-16 16,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="328" type="solid"/>
 <tile id="329">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="16">
    <polygon points="0,0 16,-8 16,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="330">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="16">
    <polygon points="0,0 0,-8 16,-16 16,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="331" type="solid"/>
 <tile id="332" type="solid"/>
 <tile id="333" type="solid"/>
 <tile id="334" type="solid"/>
 <tile id="335" type="solid"/>
 <tile id="336" type="solid"/>
 <tile id="337" type="solid"/>
 <tile id="338" type="solid"/>
 <tile id="339" type="solid"/>
 <tile id="340" type="solid"/>
 <tile id="341" type="solid"/>
 <tile id="342" type="solid"/>
 <tile id="343" type="solid"/>
 <tile id="344">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="16">
    <polygon points="0,0 0,-16 16,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="345" type="solid"/>
 <tile id="346" type="solid"/>
 <tile id="347" type="solid"/>
 <tile id="348" type="solid"/>
 <tile id="349" type="solid"/>
 <tile id="350" type="solid"/>
 <tile id="351" type="solid"/>
 <tile id="352" type="solid"/>
 <tile id="353" type="solid"/>
 <tile id="354" type="solid"/>
 <tile id="355" type="solid"/>
 <tile id="356">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="16">
    <polygon points="0,0 16,-8 16,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="357">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="16">
    <polygon points="0,0 0,-8 16,-16 16,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="358" type="solid"/>
 <tile id="359" type="solid"/>
 <tile id="360" type="solid"/>
 <tile id="361" type="solid"/>
 <tile id="362" type="solid"/>
 <tile id="363" type="solid"/>
 <tile id="364" type="solid"/>
 <tile id="365" type="solid"/>
 <tile id="366" type="solid"/>
 <tile id="367" type="solid"/>
 <tile id="368" type="solid"/>
 <tile id="369" type="solid"/>
 <tile id="370" type="solid"/>
 <tile id="377">
  <animation>
   <frame tileid="377" duration="180"/>
   <frame tileid="378" duration="180"/>
   <frame tileid="379" duration="180"/>
   <frame tileid="380" duration="180"/>
  </animation>
 </tile>
 <tile id="452">
  <animation>
   <frame tileid="452" duration="180"/>
   <frame tileid="453" duration="180"/>
   <frame tileid="454" duration="180"/>
   <frame tileid="455" duration="180"/>
  </animation>
 </tile>
 <tile id="459">
  <animation>
   <frame tileid="459" duration="180"/>
   <frame tileid="460" duration="180"/>
   <frame tileid="461" duration="180"/>
   <frame tileid="462" duration="180"/>
  </animation>
 </tile>
 <tile id="474" type="solid"/>
 <tile id="475" type="solid"/>
 <tile id="476" type="solid"/>
 <tile id="477" type="solid"/>
 <tile id="478" type="solid"/>
 <tile id="479" type="solid"/>
 <tile id="480" type="solid"/>
 <tile id="481" type="solid"/>
 <tile id="482" type="solid"/>
 <tile id="483" type="solid"/>
 <tile id="484" type="solid"/>
 <tile id="485" type="solid"/>
 <tile id="486" type="solid"/>
 <tile id="487" type="solid"/>
 <tile id="488" type="solid"/>
 <tile id="489" type="solid"/>
 <tile id="490" type="solid"/>
 <tile id="491" type="solid"/>
 <tile id="492" type="solid"/>
 <tile id="493" type="solid"/>
 <tile id="494" type="solid"/>
 <tile id="495" type="solid"/>
 <tile id="496" type="solid"/>
 <tile id="497" type="solid"/>
 <tile id="498" type="solid"/>
 <tile id="499" type="solid"/>
 <tile id="500" type="solid"/>
 <tile id="501" type="solid"/>
 <tile id="502" type="solid"/>
 <tile id="503" type="solid"/>
 <tile id="504">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="16">
    <polygon points="0,0 16,-16 16,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="505">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="16">
    <polygon points="0,0 16,-16 16,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="506" type="solid"/>
 <tile id="507" type="solid"/>
 <tile id="508">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="16">
    <polygon points="0,0 16,-8 16,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="509">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="16">
    <polygon points="0,0 0,-8 16,-16 16,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="510" type="solid"/>
 <tile id="511" type="solid"/>
 <tile id="557">
  <animation>
   <frame tileid="557" duration="180"/>
   <frame tileid="558" duration="180"/>
   <frame tileid="559" duration="180"/>
   <frame tileid="560" duration="180"/>
  </animation>
 </tile>
 <tile id="574">
  <animation>
   <frame tileid="574" duration="180"/>
   <frame tileid="575" duration="180"/>
   <frame tileid="576" duration="180"/>
   <frame tileid="577" duration="180"/>
  </animation>
 </tile>
 <tile id="583">
  <animation>
   <frame tileid="583" duration="180"/>
   <frame tileid="584" duration="180"/>
   <frame tileid="585" duration="180"/>
   <frame tileid="586" duration="180"/>
  </animation>
 </tile>
</tileset>
