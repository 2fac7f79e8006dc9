SELECT TOP 10 c.CategoryName, SUM(d.Amount) AS Amount
FROM mart.StoreDay d JOIN dim.Category c ON c.CategoryKey = d.CategoryKey
WHERE d.StoreKey = @store AND d.DateKey >= @since
GROUP BY c.CategoryName ORDER BY Amount DESC;
