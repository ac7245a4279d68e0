weft_module(devtools USES core ecs assets save sim scene physics ai platform draw ui)
