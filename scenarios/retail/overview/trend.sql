SELECT DateKey, SUM(Amount) FROM mart.StoreDay WHERE StoreKey = @store AND DateKey >= @since GROUP BY DateKey;
