SELECT COUNT_BIG(*) FROM fact.Stock WHERE StoreKey = @store AND Units = 0;
