SELECT CustomerID, SUM(Amount) FROM Sales.Orders GROUP BY CustomerID;
