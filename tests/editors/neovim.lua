-- Breaks an open log by an edit to its rules that is never saved, and prints what Neovim shows.

local function wait_for(count, buffer)
  assert(vim.wait(20000, function() return #vim.diagnostic.get(buffer) == count end), "no diagnostics came")
  for _, found in ipairs(vim.diagnostic.get(buffer)) do
    io.write(found.lnum + 1, ": ", found.code, "\n")
  end
end

vim.cmd("edit game.ron")
local log = vim.api.nvim_get_current_buf()
wait_for(1, log)

vim.cmd("split mine.rules")
vim.api.nvim_buf_set_lines(0, -1, -1, false, { 'rule no-twos when card.number == 2 say "a two" then allow' })
wait_for(3, log)

-- A server that was stopped gives way to a new one, which notices a change on disk.
vim.cmd("bwipeout! mine.rules")
vim.lsp.stop_client(vim.lsp.get_active_clients())
assert(vim.wait(20000, function() return #vim.lsp.get_active_clients() == 0 end), "it did not stop")
vim.diagnostic.reset(nil, log)
vim.cmd("edit")
wait_for(1, log)
vim.fn.writefile({ "override trump = none" }, "mine.rules", "a")
wait_for(0, log)
io.write("clean\n")
