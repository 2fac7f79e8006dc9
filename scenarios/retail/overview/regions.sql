SELECT r.RegionName, SUM(d.Amount)
FROM mart.StoreDay d JOIN dim.Store s ON s.StoreKey = d.StoreKey JOIN dim.Region r ON r.RegionKey = s.RegionKey
WHERE d.DateKey >= @since
GROUP BY r.RegionName;
