<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" tiledversion="1.10.2" name="tiles" tilewidth="16" tileheight="16" tilecount="864" columns="32">
 <image source="tiles.png" width="512" height="432"/>
 <tile id="0" type="solid"/>
 <tile id="1" type="solid"/>
 <tile id="2" type="solid"/>
 <tile id="3" type="solid"/>
 <tile id="4" type="solid"/>
 <tile id="5" type="solid"/>
 <tile id="6" type="solid"/>
 <tile id="7" type="solid"/>
 <tile id="8" type="solid"/>
 <tile id="9" type="solid"/>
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
 <tile id="20" type="one-way"/>
 <tile id="21" type="one-way"/>
 <tile id="22" type="one-way"/>
 <tile id="23">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="16">
    <polygon points="0,0 16,-8 16,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="24">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="16">
    <polygon points="0,0 0,-8 16,-16 16,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="25" type="solid"/>
 <tile id="26" type="solid"/>
 <tile id="27">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="16">
    <polygon points="0,0 0,-16 16,-8 16,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="28">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="16">
    <polygon points="0,0 0,-8 16,0"/>
   </object>
  </objectgroup>
 </tile>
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
 <tile id="46" type="solid"/>
 <tile id="47" type="solid"/>
 <tile id="48" type="solid"/>
 <tile id="49" type="solid"/>
 <tile id="50" type="solid"/>
 <tile id="51" type="solid"/>
 <tile id="52" type="solid"/>
 <tile id="53" type="solid"/>
 <tile id="54" type="solid"/>
 <tile id="55" type="solid"/>
 <tile id="56" type="solid"/>
 <tile id="57" type="solid"/>
 <tile id="58" type="solid"/>
 <tile id="59" type="solid"/>
 <tile id="60" type="solid"/>
 <tile id="61" type="solid"/>
 <tile id="62">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="16">
    <polygon points="0,0 0,-16 16,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="63">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="16">
    <polygon points="0,0 16,-8 16,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="64">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="16">
    <polygon points="0,0 0,-8 16,-16 16,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="65">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="16">
    <polygon points="0,0 0,-16 16,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="66" type="solid"/>
 <tile id="67" type="solid"/>
 <tile id="68" type="solid"/>
 <tile id="69" type="solid"/>
 <tile id="70" type="solid"/>
 <tile id="71" type="solid"/>
 <tile id="72">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="16">
    <polygon points="0,0 0,-16 16,-8 16,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="73">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="16">
    <polygon points="0,0 0,-8 16,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="74">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="16">
    <polygon points="0,0 0,-8 16,-16 16,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="75" type="solid"/>
 <tile id="76" type="solid"/>
 <tile id="77">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="16">
    <polygon points="0,0 0,-16 16,-8 16,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="78">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="16">
    <polygon points="0,0 0,-8 16,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="79">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="16">
    <polygon points="0,0 16,-16 16,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="80" type="solid"/>
 <tile id="81" type="solid"/>
 <tile id="82" type="solid"/>
 <tile id="83" type="solid"/>
 <tile id="84" type="solid"/>
 <tile id="85" type="solid"/>
 <tile id="86" type="solid"/>
 <tile id="87" type="solid"/>
 <tile id="88" type="solid"/>
 <tile id="89" type="solid"/>
 <tile id="90" type="solid"/>
 <tile id="91" type="solid"/>
 <tile id="92" type="thorns"/>
 <tile id="93" type="solid"/>
 <tile id="94" type="solid"/>
 <tile id="95" type="solid"/>
 <tile id="96" type="solid"/>
 <tile id="97" type="solid"/>
 <tile id="98" type="solid"/>
 <tile id="99" type="solid"/>
 <tile id="100">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="16">
    <polygon points="0,0 16,-16 16,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="101" type="solid"/>
 <tile id="102" type="solid"/>
 <tile id="103" type="solid"/>
 <tile id="104" type="solid"/>
 <tile id="105" type="solid"/>
 <tile id="106" type="solid"/>
 <tile id="107" type="solid"/>
 <tile id="108" type="solid"/>
 <tile id="109" type="solid"/>
 <tile id="110" type="solid"/>
 <tile id="111" type="solid"/>
 <tile id="112" type="solid"/>
 <tile id="113" type="solid"/>
 <tile id="114" type="solid"/>
 <tile id="115" type="solid"/>
 <tile id="116" type="solid"/>
 <tile id="117" type="solid"/>
 <tile id="118" type="solid"/>
 <tile id="119" type="solid"/>
 <tile id="120" type="solid"/>
 <tile id="121" type="solid"/>
 <tile id="122" type="solid"/>
 <tile id="123" type="solid"/>
 <tile id="124" type="solid"/>
 <tile id="125" type="solid"/>
 <tile id="126" type="solid"/>
 <tile id="127" type="solid"/>
 <tile id="128" type="solid"/>
 <tile id="129" type="solid"/>
 <tile id="130" type="solid"/>
 <tile id="131" type="solid"/>
 <tile id="132" type="solid"/>
 <tile id="188">
  <animation>
   <frame tileid="188" duration="180"/>
   <frame tileid="189" duration="180"/>
   <frame tileid="188" duration="180"/>
   <frame tileid="190" duration="180"/>
  </animation>
 </tile>
 <tile id="208">
  <animation>
   <frame tileid="208" duration="180"/>
   <frame tileid="209" duration="180"/>
   <frame tileid="208" duration="180"/>
   <frame tileid="210" duration="180"/>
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
 <tile id="249">
  <animation>
   <frame tileid="249" duration="180"/>
   <frame tileid="250" duration="180"/>
   <frame tileid="249" duration="180"/>
   <frame tileid="251" duration="180"/>
  </animation>
 </tile>
 <tile id="265">
  <animation>
   <frame tileid="265" duration="180"/>
   <frame tileid="266" duration="180"/>
   <frame tileid="265" duration="180"/>
   <frame tileid="267" duration="180"/>
  </animation>
 </tile>
 <tile id="274">
  <animation>
   <frame tileid="274" duration="180"/>
   <frame tileid="275" duration="180"/>
   <frame tileid="274" duration="180"/>
   <frame tileid="276" duration="180"/>
  </animation>
 </tile>
 <tile id="279">
  <animation>
   <frame tileid="279" duration="180"/>
   <frame tileid="280" duration="180"/>
   <frame tileid="279" duration="180"/>
   <frame tileid="281" duration="180"/>
  </animation>
 </tile>
 <tile id="283">
  <animation>
   <frame tileid="283" duration="180"/>
   <frame tileid="284" duration="180"/>
   <frame tileid="283" duration="180"/>
   <frame tileid="285" duration="180"/>
  </animation>
 </tile>
 <tile id="291">
  <animation>
   <frame tileid="291" duration="180"/>
   <frame tileid="292" duration="180"/>
   <frame tileid="291" duration="180"/>
   <frame tileid="293" duration="180"/>
  </animation>
 </tile>
 <tile id="294">
  <animation>
   <frame tileid="294" duration="180"/>
   <frame tileid="295" duration="180"/>
   <frame tileid="294" duration="180"/>
   <frame tileid="296" duration="180"/>
  </animation>
 </tile>
 <tile id="297">
  <animation>
   <frame tileid="297" duration="180"/>
   <frame tileid="298" duration="180"/>
   <frame tileid="297" duration="180"/>
   <frame tileid="299" duration="180"/>
  </animation>
 </tile>
 <tile id="301">
  <animation>
   <frame tileid="301" duration="180"/>
   <frame tileid="302" duration="180"/>
   <frame tileid="301" duration="180"/>
   <frame tileid="303" duration="180"/>
  </animation>
 </tile>
 <tile id="313">
  <animation>
   <frame tileid="313" duration="180"/>
   <frame tileid="314" duration="180"/>
   <frame tileid="313" duration="180"/>
   <frame tileid="315" duration="180"/>
  </animation>
 </tile>
 <tile id="317">
  <animation>
   <frame tileid="317" duration="180"/>
   <frame tileid="318" duration="180"/>
   <frame tileid="319" duration="180"/>
   <frame tileid="320" duration="180"/>
  </animation>
 </tile>
 <tile id="322" type="solid"/>
 <tile id="323" type="solid"/>
 <tile id="324" type="solid"/>
 <tile id="325" type="solid"/>
 <tile id="326" type="solid"/>
 <tile id="327" type="solid"/>
 <tile id="328" type="solid"/>
 <tile id="329" type="solid"/>
 <tile id="330" type="solid"/>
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
 <tile id="344" type="solid"/>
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
 <tile id="356" type="solid"/>
 <tile id="357" type="solid"/>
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
 <tile id="371" type="solid"/>
 <tile id="372" type="solid"/>
 <tile id="373" type="solid"/>
 <tile id="374" type="solid"/>
 <tile id="375" type="solid"/>
 <tile id="376" type="solid"/>
 <tile id="377" type="solid"/>
 <tile id="378" type="solid"/>
 <tile id="379" type="solid"/>
 <tile id="380" type="solid"/>
 <tile id="381" type="solid"/>
 <tile id="382" type="solid"/>
 <tile id="383" type="solid"/>
 <tile id="384" type="solid"/>
 <tile id="385" type="solid"/>
 <tile id="386" type="solid"/>
 <tile id="387">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="16">
    <polygon points="0,0 0,-16 16,-8 16,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="388">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="16">
    <polygon points="0,0 0,-8 16,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="389">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="16">
    <polygon points="0,0 16,-16 16,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="390">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="16">
    <polygon points="0,0 0,-16 16,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="391" type="solid"/>
 <tile id="392" type="solid"/>
 <tile id="393" type="solid"/>
 <tile id="394" type="one-way"/>
 <tile id="395" type="solid"/>
 <tile id="396" type="solid"/>
 <tile id="397" type="solid"/>
 <tile id="398" type="solid"/>
 <tile id="399" type="solid"/>
 <tile id="400" type="solid"/>
 <tile id="401" type="solid"/>
 <tile id="402" type="solid"/>
 <tile id="403" type="solid"/>
 <tile id="404" type="solid"/>
 <tile id="405" type="solid"/>
 <tile id="406" type="solid"/>
 <tile id="407">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="16">
    <polygon points="0,0 0,-16 16,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="408" type="solid"/>
 <tile id="409" type="solid"/>
 <tile id="410" type="solid"/>
 <tile id="411" type="solid"/>
 <tile id="412" type="solid"/>
 <tile id="413" type="solid"/>
 <tile id="414" type="solid"/>
 <tile id="415" type="solid"/>
 <tile id="416" type="one-way"/>
 <tile id="417" type="one-way"/>
 <tile id="418" type="solid"/>
 <tile id="419" type="solid"/>
 <tile id="420" type="solid"/>
 <tile id="421" type="solid"/>
 <tile id="422" type="solid"/>
 <tile id="423" type="solid"/>
 <tile id="424" type="solid"/>
 <tile id="425" type="solid"/>
 <tile id="426" type="solid"/>
 <tile id="427" type="solid"/>
 <tile id="428" type="solid"/>
 <tile id="429" type="solid"/>
 <tile id="430" type="solid"/>
 <tile id="431" type="solid"/>
 <tile id="432" type="solid"/>
 <tile id="433" type="solid"/>
 <tile id="434" type="solid"/>
 <tile id="435">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="16">
    <polygon points="0,0 16,-8 16,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="436">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="16">
    <polygon points="0,0 0,-8 16,-16 16,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="437" type="solid"/>
 <tile id="438">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="16">
    <polygon points="0,0 16,-8 16,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="439">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="16">
    <polygon points="0,0 0,-8 16,-16 16,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="440" type="solid"/>
 <tile id="441" type="solid"/>
 <tile id="442" type="solid"/>
 <tile id="443" type="solid"/>
 <tile id="444" type="solid"/>
 <tile id="445" type="solid"/>
 <tile id="446">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="16">
    <polygon points="0,0 0,-16 16,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="447" type="solid"/>
 <tile id="448" type="solid"/>
 <tile id="449" type="solid"/>
 <tile id="450" type="solid"/>
 <tile id="451" type="solid"/>
 <tile id="452" type="solid"/>
 <tile id="453" type="solid"/>
 <tile id="454" type="solid"/>
 <tile id="455">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="16">
    <polygon points="0,0 0,-16 16,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="456" type="solid"/>
 <tile id="457" type="solid"/>
 <tile id="458" type="solid"/>
 <tile id="459" type="solid"/>
 <tile id="460" type="solid"/>
 <tile id="461" type="solid"/>
 <tile id="462" type="solid"/>
 <tile id="463" type="solid"/>
 <tile id="464" type="solid"/>
 <tile id="465" type="solid"/>
 <tile id="466" type="solid"/>
 <tile id="467" type="solid"/>
 <tile id="468" type="solid"/>
 <tile id="469" type="solid"/>
 <tile id="470" type="solid"/>
 <tile id="471">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="16">
    <polygon points="0,0 16,-8 16,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="472">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="16">
    <polygon points="0,0 0,-8 16,-16 16,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="473" type="solid"/>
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
 <tile id="488">
  <animation>
   <frame tileid="488" duration="180"/>
   <frame tileid="489" duration="180"/>
   <frame tileid="490" duration="180"/>
   <frame tileid="491" duration="180"/>
  </animation>
 </tile>
 <tile id="600">
  <animation>
   <frame tileid="600" duration="180"/>
   <frame tileid="601" duration="180"/>
   <frame tileid="602" duration="180"/>
   <frame tileid="603" duration="180"/>
  </animation>
 </tile>
 <tile id="604">
  <animation>
   <frame tileid="604" duration="180"/>
   <frame tileid="605" duration="180"/>
   <frame tileid="606" duration="180"/>
   <frame tileid="607" duration="180"/>
  </animation>
 </tile>
 <tile id="608">
  <animation>
   <frame tileid="608" duration="180"/>
   <frame tileid="609" duration="180"/>
   <frame tileid="610" duration="180"/>
   <frame tileid="611" duration="180"/>
  </animation>
 </tile>
 <tile id="612">
  <animation>
   <frame tileid="612" duration="180"/>
   <frame tileid="613" duration="180"/>
   <frame tileid="614" duration="180"/>
   <frame tileid="612" duration="180"/>
  </animation>
 </tile>
 <tile id="615" type="solid"/>
 <tile id="616" type="solid"/>
 <tile id="617" type="solid"/>
 <tile id="618" type="solid"/>
 <tile id="619" type="solid"/>
 <tile id="620" type="solid"/>
 <tile id="621" type="solid"/>
 <tile id="622" type="solid"/>
 <tile id="623" type="solid"/>
 <tile id="624" type="solid"/>
 <tile id="625" type="solid"/>
 <tile id="626" type="solid"/>
 <tile id="627" type="solid"/>
 <tile id="628" type="solid"/>
 <tile id="629" type="solid"/>
 <tile id="630" type="solid"/>
 <tile id="631" type="solid"/>
 <tile id="632" type="solid"/>
 <tile id="633" type="solid"/>
 <tile id="634" type="solid"/>
 <tile id="635" type="solid"/>
 <tile id="636" type="solid"/>
 <tile id="637" type="solid"/>
 <tile id="638" type="solid"/>
 <tile id="639" type="solid"/>
 <tile id="640" type="solid"/>
 <tile id="641" type="solid"/>
 <tile id="642">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="16">
    <polygon points="0,0 16,-16 16,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="643" type="solid"/>
 <tile id="644" type="solid"/>
 <tile id="645" type="solid"/>
 <tile id="646">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="16">
    <polygon points="0,0 16,-16 16,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="647" type="solid"/>
 <tile id="648">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="16">
    <polygon points="0,0 16,-8 16,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="649">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="16">
    <polygon points="0,0 0,-8 16,-16 16,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="650" type="solid"/>
 <tile id="651" type="solid"/>
 <tile id="730">
  <animation>
   <frame tileid="730" duration="180"/>
   <frame tileid="731" duration="180"/>
   <frame tileid="732" duration="180"/>
   <frame tileid="733" duration="180"/>
  </animation>
 </tile>
 <tile id="755">
  <animation>
   <frame tileid="755" duration="180"/>
   <frame tileid="756" duration="180"/>
   <frame tileid="757" duration="180"/>
   <frame tileid="758" duration="180"/>
  </animation>
 </tile>
 <tile id="759">
  <animation>
   <frame tileid="759" duration="180"/>
   <frame tileid="760" duration="180"/>
   <frame tileid="761" duration="180"/>
   <frame tileid="762" duration="180"/>
  </animation>
 </tile>
 <tile id="763">
  <animation>
   <frame tileid="763" duration="180"/>
   <frame tileid="764" duration="180"/>
   <frame tileid="765" duration="180"/>
   <frame tileid="766" duration="180"/>
  </animation>
 </tile>
 <tile id="767">
  <animation>
   <frame tileid="767" duration="180"/>
   <frame tileid="768" duration="180"/>
   <frame tileid="769" duration="180"/>
   <frame tileid="770" duration="180"/>
  </animation>
 </tile>
 <tile id="782">
  <animation>
   <frame tileid="782" duration="180"/>
   <frame tileid="783" duration="180"/>
   <frame tileid="784" duration="180"/>
   <frame tileid="785" duration="180"/>
  </animation>
 </tile>
 <tile id="786">
  <animation>
   <frame tileid="786" duration="180"/>
   <frame tileid="787" duration="180"/>
   <frame tileid="788" duration="180"/>
   <frame tileid="789" duration="180"/>
  </animation>
 </tile>
 <tile id="790">
  <animation>
   <frame tileid="790" duration="180"/>
   <frame tileid="764" duration="180"/>
   <frame tileid="765" duration="180"/>
   <frame tileid="791" duration="180"/>
  </animation>
 </tile>
 <tile id="792">
  <animation>
   <frame tileid="792" duration="180"/>
   <frame tileid="768" duration="180"/>
   <frame tileid="793" duration="180"/>
   <frame tileid="770" duration="180"/>
  </animation>
 </tile>
 <tile id="794">
  <animation>
   <frame tileid="794" duration="180"/>
   <frame tileid="795" duration="180"/>
   <frame tileid="796" duration="180"/>
   <frame tileid="797" duration="180"/>
  </animation>
 </tile>
 <tile id="803">
  <animation>
   <frame tileid="803" duration="180"/>
   <frame tileid="804" duration="180"/>
   <frame tileid="805" duration="180"/>
   <frame tileid="806" duration="180"/>
  </animation>
 </tile>
 <tile id="807">
  <animation>
   <frame tileid="807" duration="180"/>
   <frame tileid="808" duration="180"/>
   <frame tileid="809" duration="180"/>
   <frame tileid="810" duration="180"/>
  </animation>
 </tile>
 <tile id="813">
  <animation>
   <frame tileid="813" duration="180"/>
   <frame tileid="814" duration="180"/>
   <frame tileid="815" duration="180"/>
   <frame tileid="816" duration="180"/>
  </animation>
 </tile>
 <tile id="817">
  <animation>
   <frame tileid="817" duration="180"/>
   <frame tileid="818" duration="180"/>
   <frame tileid="765" duration="180"/>
   <frame tileid="819" duration="180"/>
  </animation>
 </tile>
 <tile id="820">
  <animation>
   <frame tileid="820" duration="180"/>
   <frame tileid="821" duration="180"/>
   <frame tileid="822" duration="180"/>
   <frame tileid="823" duration="180"/>
  </animation>
 </tile>
 <tile id="834">
  <animation>
   <frame tileid="834" duration="180"/>
   <frame tileid="835" duration="180"/>
   <frame tileid="836" duration="180"/>
   <frame tileid="837" duration="180"/>
  </animation>
 </tile>
</tileset>
