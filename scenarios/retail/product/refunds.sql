SELECT r.ReasonName, SUM(f.Amount)
FROM fact.Returns f JOIN dim.Reason r ON r.ReasonKey = f.ReasonKey
WHERE f.ProductKey = @product AND f.DateKey >= @since
GROUP BY r.ReasonName;
