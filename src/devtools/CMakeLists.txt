weft_module(devtools USES core ecs assets save sim scene platform draw ui)
