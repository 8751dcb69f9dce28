<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-deltaship-replay">
    <comment>deltaship replay</comment>
    <sub-class-of type="text/plain"/>
    <icon name="deltaship"/>
    <magic priority="60">
      <match type="string" offset="0" value="deltaship replay "/>
    </magic>
  </mime-type>
</mime-info>
