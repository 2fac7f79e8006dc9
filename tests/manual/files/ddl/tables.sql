CREATE TABLE Sales.Orders (OrderID bigint NOT NULL, CustomerID int, Amount decimal(10, 2))
WITH (DISTRIBUTION = HASH(OrderID), CLUSTERED COLUMNSTORE INDEX);
