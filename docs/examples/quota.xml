<plan>
  <trigger id="quota" class="QuotaTrigger"><args><bytes>8</bytes></args></trigger>
  <function name="write" errno="EDQUOT"><triggerx ref="quota"/></function>
</plan>
