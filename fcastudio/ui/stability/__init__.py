"""The stability lab: would these concepts be found again in new data?"""
