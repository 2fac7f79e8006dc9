SELECT StoreKey, StoreName FROM dim.Store ORDER BY StoreName;
