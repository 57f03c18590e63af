<plan>
  <trigger id="third" class="CallCountTrigger"><args><callcount>3</callcount></args></trigger>
  <function name="read" retval="-1" errno="EIO"><triggerx ref="third"/></function>
</plan>
