SELECT DateKey, Quantity, Amount FROM mart.ProductDay WHERE ProductKey = @product;
