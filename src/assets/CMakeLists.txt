weft_module(assets USES core)
