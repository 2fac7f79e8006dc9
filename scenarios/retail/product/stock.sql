SELECT SUM(Units) FROM fact.Stock WHERE ProductKey = @product;
