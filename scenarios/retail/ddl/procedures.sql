CREATE PROCEDURE etl.Finish @Job varchar(30) AS
DECLARE @Now datetime2 = GETDATE();
INSERT etl.RunLog VALUES (@Job, @Now);
GO

CREATE PROCEDURE etl.LoadCustomers AS
BEGIN TRANSACTION;
DELETE dim.Customer WHERE CustomerKey IN (SELECT CustomerKey FROM stage.Customer);
INSERT dim.Customer SELECT * FROM stage.Customer;
COMMIT;
TRUNCATE TABLE stage.Customer;
EXEC etl.Finish 'customers';
GO

CREATE PROCEDURE etl.LoadSales AS
BEGIN TRY
  BEGIN TRANSACTION;
  INSERT fact.Sales SELECT * FROM stage.Sales;
  INSERT fact.Returns SELECT * FROM stage.Returns;
  COMMIT;
END TRY
BEGIN CATCH
  IF @@TRANCOUNT > 0 ROLLBACK;
  THROW;
END CATCH;
TRUNCATE TABLE stage.Sales;
TRUNCATE TABLE stage.Returns;
UPDATE STATISTICS fact.Sales WITH SAMPLE 2 PERCENT;
EXEC etl.Finish 'sales';
GO

CREATE PROCEDURE etl.LoadSupply AS
INSERT fact.Shipments SELECT * FROM stage.Shipments;
INSERT fact.Purchases SELECT * FROM stage.Purchases;
TRUNCATE TABLE stage.Shipments;
TRUNCATE TABLE stage.Purchases;
EXEC etl.Finish 'supply';
GO

CREATE PROCEDURE etl.BuildStoreDay AS
DECLARE @Since int = CONVERT(int, CONVERT(char(8), DATEADD(day, -90, GETDATE()), 112));
IF OBJECT_ID('mart.StoreDay_new') IS NOT NULL DROP TABLE mart.StoreDay_new;
CREATE TABLE mart.StoreDay_new WITH (DISTRIBUTION = ROUND_ROBIN) AS
SELECT s.StoreKey, p.CategoryKey, s.DateKey, COUNT_BIG(*) AS Lines, SUM(s.Amount) AS Amount, SUM(s.Cost) AS Cost
FROM fact.Sales s JOIN dim.Product p ON p.ProductKey = s.ProductKey
WHERE s.DateKey >= @Since
GROUP BY s.StoreKey, p.CategoryKey, s.DateKey;
RENAME OBJECT mart.StoreDay TO StoreDay_old;
RENAME OBJECT mart.StoreDay_new TO StoreDay;
DROP TABLE mart.StoreDay_old;
GO

CREATE PROCEDURE etl.BuildProductDay AS
DECLARE @Since int = CONVERT(int, CONVERT(char(8), DATEADD(day, -90, GETDATE()), 112));
IF OBJECT_ID('mart.ProductDay_new') IS NOT NULL DROP TABLE mart.ProductDay_new;
CREATE TABLE mart.ProductDay_new WITH (DISTRIBUTION = HASH(ProductKey)) AS
SELECT ProductKey, DateKey, SUM(Quantity) AS Quantity, SUM(Amount) AS Amount
FROM fact.Sales
WHERE DateKey >= @Since
GROUP BY ProductKey, DateKey;
RENAME OBJECT mart.ProductDay TO ProductDay_old;
RENAME OBJECT mart.ProductDay_new TO ProductDay;
DROP TABLE mart.ProductDay_old;
GO

CREATE PROCEDURE etl.BuildCustomerValue AS
IF OBJECT_ID('mart.CustomerValue_new') IS NOT NULL DROP TABLE mart.CustomerValue_new;
CREATE TABLE mart.CustomerValue_new WITH (DISTRIBUTION = HASH(CustomerKey)) AS
SELECT CustomerKey, COUNT_BIG(*) AS Lines, SUM(Amount) AS Amount FROM fact.Sales GROUP BY CustomerKey;
RENAME OBJECT mart.CustomerValue TO CustomerValue_old;
RENAME OBJECT mart.CustomerValue_new TO CustomerValue;
DROP TABLE mart.CustomerValue_old;
EXEC etl.Finish 'customer value';
