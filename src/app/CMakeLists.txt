weft_module(app USES core ecs assets save sim scene platform audio gpu draw ui)
