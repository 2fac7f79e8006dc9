SELECT p.CategoryKey, COUNT_BIG(*), AVG(v.Seconds)
FROM fact.Visits v JOIN dim.Product p ON p.ProductKey = v.ProductKey
WHERE v.DateKey >= @since AND v.CustomerKey IS NOT NULL
GROUP BY p.CategoryKey;
