weft_module(devtools USES core ecs assets save sim scene physics platform draw ui)
