<?xml version="1.0" encoding="UTF-8"?>
<collection><source>invented</source>
<document><id>7</id>
<passage><infon key="type">title</infon><offset>0</offset><text>β MLH1</text>
<annotation id="a"><infon key="type">Gene</infon><infon key="identifier">4292</infon>
<location offset="3" length="4"/><text>MLH1</text></annotation></passage>
<passage><infon key="type">ref</infon><offset>8</offset><text>Left out.</text></passage>
<passage><infon key="type">abstract</infon><offset>20</offset>
<sentence><offset>20</offset><text>Naïve gout.</text>
<annotation id="b"><infon key="type">Disease</infon><infon key="identifier">D1</infon>
<location offset="27" length="4"/><text>gout</text></annotation></sentence></passage>
<relation><infon key="type">Association</infon><infon key="entity1">4292</infon><infon key="entity2">D1</infon></relation>
</document></collection>
