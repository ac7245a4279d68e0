weft_module(ui USES core platform draw)
