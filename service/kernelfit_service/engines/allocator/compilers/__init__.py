"""How each family's compiler trades registers against occupancy."""
