-- Calls, arithmetic, tables, strings and garbage, in about equal shares.
local function fibonacci(n)
  return n < 2 and n or fibonacci(n - 1) + fibonacci(n - 2)
end
assert(fibonacci(30) == 832040)

local composite, primes = {}, 0
for n = 2, 2000000 do
  if not composite[n] then
    primes = primes + 1
    for multiple = n * n, 2000000, n do composite[multiple] = true end
  end
end
assert(primes == 148933)

local function tree(depth)
  return depth == 0 and {} or { tree(depth - 1), tree(depth - 1) }
end
for _ = 1, 10 do tree(14) end

local words = {}
for n = 1, 60000 do words[n] = string.format("%x:%d", n * 2654435761 % 65536, n) end
table.sort(words)
assert(select(2, table.concat(words, " "):gsub("%x+:", "")) == #words)
