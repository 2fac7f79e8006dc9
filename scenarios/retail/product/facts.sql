SELECT p.ProductName, b.BrandName, s.SupplierName
FROM dim.Product p JOIN dim.Brand b ON b.BrandKey = p.BrandKey JOIN dim.Supplier s ON s.SupplierKey = p.SupplierKey
WHERE p.ProductKey = @product;
