weft_module(draw USES core assets platform gpu)
