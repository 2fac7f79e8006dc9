SELECT SUM(Amount), SUM(Amount - Cost), SUM(Lines) FROM mart.StoreDay WHERE StoreKey = @store AND DateKey >= @since;
