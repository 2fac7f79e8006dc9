CREATE TABLE fact.Sales (
  LineKey bigint NOT NULL, DateKey int NOT NULL, StoreKey int NOT NULL, ProductKey int NOT NULL,
  CustomerKey int NOT NULL, PromotionKey int NULL, ChannelKey int NOT NULL, TenderKey int NOT NULL,
  Quantity smallint NOT NULL, Amount decimal(9, 2) NOT NULL, Cost decimal(9, 2) NOT NULL)
WITH (DISTRIBUTION = HASH(CustomerKey), CLUSTERED COLUMNSTORE INDEX);

CREATE TABLE fact.Returns (
  ReturnKey bigint NOT NULL, DateKey int NOT NULL, StoreKey int NOT NULL, ProductKey int NOT NULL,
  CustomerKey int NOT NULL, ReasonKey int NOT NULL, Amount decimal(9, 2) NOT NULL)
WITH (DISTRIBUTION = HASH(CustomerKey), CLUSTERED COLUMNSTORE INDEX);

CREATE TABLE fact.Visits (
  VisitKey bigint NOT NULL, DateKey int NOT NULL, CustomerKey int NULL, ProductKey int NOT NULL,
  ChannelKey int NOT NULL, Seconds int NOT NULL)
WITH (DISTRIBUTION = HASH(VisitKey), CLUSTERED COLUMNSTORE INDEX);

CREATE TABLE fact.Shipments (
  ShipmentKey bigint NOT NULL, DateKey int NOT NULL, DepotKey int NOT NULL, StoreKey int NOT NULL,
  CarrierKey int NOT NULL, ProductKey int NOT NULL, Units int NOT NULL, HoursLate smallint NOT NULL)
WITH (DISTRIBUTION = HASH(ShipmentKey), CLUSTERED COLUMNSTORE INDEX);

CREATE TABLE fact.Purchases (
  PurchaseKey bigint NOT NULL, DateKey int NOT NULL, SupplierKey int NOT NULL, DepotKey int NOT NULL,
  Amount decimal(11, 2) NOT NULL)
WITH (DISTRIBUTION = HASH(PurchaseKey), CLUSTERED COLUMNSTORE INDEX);

-- Today's stock, replaced whole each night.
CREATE TABLE fact.Stock (StockKey bigint NOT NULL, StoreKey int NOT NULL, ProductKey int NOT NULL, Units int NOT NULL)
WITH (DISTRIBUTION = HASH(StockKey), CLUSTERED COLUMNSTORE INDEX);

-- What the dashboards read. Each is rebuilt every night.
CREATE TABLE mart.StoreDay (StoreKey int NOT NULL, CategoryKey int NOT NULL, DateKey int NOT NULL,
                            Lines bigint NOT NULL, Amount decimal(15, 2) NOT NULL, Cost decimal(15, 2) NOT NULL)
WITH (DISTRIBUTION = ROUND_ROBIN, CLUSTERED COLUMNSTORE INDEX);

CREATE TABLE mart.ProductDay (ProductKey int NOT NULL, DateKey int NOT NULL, Quantity int NOT NULL, Amount decimal(15, 2) NOT NULL)
WITH (DISTRIBUTION = HASH(ProductKey), CLUSTERED COLUMNSTORE INDEX);

CREATE TABLE mart.CustomerValue (CustomerKey int NOT NULL, Lines bigint NOT NULL, Amount decimal(15, 2) NOT NULL)
WITH (DISTRIBUTION = HASH(CustomerKey), CLUSTERED COLUMNSTORE INDEX);

CREATE TABLE etl.RunLog (Job varchar(30) NOT NULL, EndedAt datetime2 NOT NULL)
WITH (DISTRIBUTION = ROUND_ROBIN, HEAP);
GO

-- The finance report reads this in place of fact.Purchases, without naming it.
CREATE MATERIALIZED VIEW mart.SupplierSpend WITH (DISTRIBUTION = HASH(SupplierKey)) AS
SELECT SupplierKey, DepotKey, SUM(Amount) AS Amount, COUNT_BIG(*) AS Purchases
FROM fact.Purchases
GROUP BY SupplierKey, DepotKey;
